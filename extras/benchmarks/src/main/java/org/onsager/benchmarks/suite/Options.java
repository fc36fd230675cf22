package org.onsager.benchmarks.suite;

import java.nio.file.Files;
import java.nio.file.Path;
import org.onsager.benchmarks.data.Workload;
import org.onsager.core.InvalidInputException;
import org.onsager.core.plugin.Range;
import picocli.CommandLine.Option;

/** The options that the subcommands share. */
final class Options {
  @Option(names = "--seed", description = "For the data, folds and trials. Default: 0.")
  int seed;

  @Option(
      names = "--rows",
      paramLabel = "FACTOR",
      description = "Multiplies the rows of generated data, and a simulation's N. Default: 1.")
  double rows = 1;

  @Option(
      names = "--columns",
      paramLabel = "FACTOR",
      description = "Multiplies the columns of generated matrices. Default: 1.")
  double columns = 1;

  @Option(
      names = "--repeat",
      paramLabel = "SECONDS",
      description = "How long to repeat each timing. Default: 6.")
  double repeat = 6;

  void validate() {
    if (!Range.POSITIVE.contains(rows)
        || !Range.POSITIVE.contains(columns)
        || !Range.NON_NEGATIVE.contains(repeat)) {
      throw new InvalidInputException(
          "--rows and --columns must be positive, and --repeat zero or more.");
    }
  }

  Workload shaped(Workload workload) {
    return workload.scaled(rows, columns);
  }

  int size(int usual) {
    return Math.max(2, Math.toIntExact(Math.round(usual * rows)));
  }

  static Path requireEnvironment(Path environment) {
    if (!Files.isExecutable(environment.resolve("bin/python"))) {
      throw InvalidInputException.of(
          "%s has no bin/python. Create the environment as extras/benchmarks/README.md says.",
          environment);
    }
    return environment;
  }
}
