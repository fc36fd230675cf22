package org.onsager.benchmarks;

import org.onsager.benchmarks.suite.AdditiveChecks;
import org.onsager.benchmarks.suite.Alone;
import org.onsager.benchmarks.suite.BackEnds;
import org.onsager.benchmarks.suite.Coverage;
import org.onsager.benchmarks.suite.DependentRows;
import org.onsager.benchmarks.suite.Forecasts;
import org.onsager.benchmarks.suite.Growth;
import org.onsager.benchmarks.suite.Kernels;
import org.onsager.benchmarks.suite.Peers;
import org.onsager.benchmarks.suite.Scoring;
import org.onsager.benchmarks.suite.TuningSweep;
import org.onsager.benchmarks.suite.WholeCommands;
import org.onsager.core.InvalidInputException;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;

/** What the {@code run} script starts. */
@Command(
    name = "run",
    description = "Onsager's benchmarks. Keep the machine otherwise idle.",
    subcommands = {
      Peers.class,
      Alone.class,
      Growth.class,
      Forecasts.class,
      TuningSweep.class,
      AdditiveChecks.class,
      WholeCommands.class,
      Kernels.class,
      Scoring.class,
      BackEnds.class,
      Coverage.class,
      DependentRows.class
    })
public final class Main {
  @Option(
      names = "--help",
      usageHelp = true,
      scope = ScopeType.INHERIT,
      description = "Shows this help.")
  boolean help;

  private Main() {}

  public static void main(String[] arguments) {
    System.exit(
        new CommandLine(new Main())
            .setExecutionExceptionHandler(
                (failure, command, parsed) -> {
                  if (failure instanceof InvalidInputException) {
                    System.err.println("error: " + failure.getMessage());
                    return CommandLine.ExitCode.USAGE;
                  }
                  throw failure;
                })
            .execute(arguments));
  }
}
