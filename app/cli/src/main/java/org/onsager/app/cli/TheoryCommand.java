package org.onsager.app.cli;

import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.onsager.app.Theory;
import org.onsager.app.sweep.Goal;
import org.onsager.core.plugin.Spec;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code onsager theory}. */
@Command(
    name = "theory",
    description = "Predict a model's error on a large random problem.",
    footer = SweepOptions.SCALE_OF_LAMBDA,
    sortOptions = false,
    abbreviateSynopsis = true)
final class TheoryCommand implements Runnable {
  private final Terminal terminal;

  @Mixin SweepOptions sweep = new SweepOptions();

  @Option(
      names = "--solve-for",
      paramLabel = "KEY=VALUE",
      description =
          "In place of --alpha, find the smallest alpha that reaches an mse, angle or testError,"
              + " as in mse=0.05.")
  @Nullable Goal goal;

  @Option(
      names = "--solver",
      paramLabel = "NAME",
      description = "The solver that --trace follows: amp, vamp or gvamp (the default).")
  @Nullable Spec solver;

  @Mixin EngineOptions engine = new EngineOptions();
  @Mixin OutputOptions output = new OutputOptions();

  TheoryCommand(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public void run() {
    Theory theory = engine.onsager().theory();
    Optional.ofNullable(goal).ifPresent(theory::solveFor);
    Optional.ofNullable(solver).ifPresent(theory::solver);
    sweep.run(theory, terminal, output);
  }
}
