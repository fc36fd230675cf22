package org.onsager.app.cli;

import java.nio.file.Path;
import java.util.Optional;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;
import org.onsager.app.Experiment;
import org.onsager.app.ExperimentResult;
import org.onsager.app.Onsager;
import org.onsager.app.io.Markup;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code onsager run}. */
@Command(
    name = "run",
    description = "Run an experiment file, and write its figure, table and report.",
    footer =
        "%nPrints the names of the files, or with --format the rows. Finished points are saved in"
            + " the folder, and the same command resumes a run that was stopped.",
    sortOptions = false,
    abbreviateSynopsis = true)
final class RunCommand implements Runnable {
  private final Terminal terminal;

  @Parameters(paramLabel = "EXPERIMENT", description = "A TOML file, such as those in examples.")
  @SuppressWarnings("NullAway.Init") // picocli requires and sets it.
  Path file;

  @Option(
      names = "--out",
      paramLabel = "FOLDER",
      description = "Where to write (default: results/NAME for the file NAME.toml).")
  @Nullable Path folder;

  @Option(
      names = "--seed",
      paramLabel = "N",
      description = "Use this seed for every simulation, whatever the file says.")
  @Nullable Long seed;

  @Option(
      names = "--data",
      paramLabel = "FILE",
      description = "Use this data file, whatever the file says.")
  @Nullable Path data;

  @Mixin EngineOptions engine = new EngineOptions();
  @Mixin OutputOptions output = new OutputOptions();

  RunCommand(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public void run() {
    Onsager onsager = engine.onsager();
    Experiment experiment =
        onsager.experiment(
            file,
            seed == null ? OptionalLong.empty() : OptionalLong.of(seed),
            Optional.ofNullable(data));
    ExperimentResult result;
    try (ProgressBar bar = new ProgressBar(terminal, output)) {
      experiment.onProgress(bar);
      result = folder == null ? experiment.run() : experiment.run(folder);
    }
    if (output.format == null) {
      terminal.print(
          out -> {
            for (Path written : result.files()) {
              out.write(Markup.printable(written.toString()) + "\n");
            }
          });
    } else {
      output.print(terminal, result.table());
    }
    output.tell(terminal, result.table().notices());
    result.table().requireConverged();
  }
}
