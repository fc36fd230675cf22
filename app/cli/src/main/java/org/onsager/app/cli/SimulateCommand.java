package org.onsager.app.cli;

import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.onsager.app.Simulation;
import org.onsager.core.plugin.Spec;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code onsager simulate}. */
@Command(
    name = "simulate",
    description = "Measure a model's error on drawn problems, to check the theory.",
    footer = SweepOptions.SCALE_OF_LAMBDA,
    sortOptions = false,
    abbreviateSynopsis = true)
final class SimulateCommand implements Runnable {
  private final Terminal terminal;

  @Mixin SweepOptions sweep = new SweepOptions();

  @Option(
      names = "--size",
      paramLabel = "N",
      description = "The number of unknowns (default: 200).")
  @Nullable Integer size;

  @Option(
      names = "--trials",
      paramLabel = "K",
      description = "Problems drawn at each point (default: 10).")
  @Nullable Integer trials;

  @Option(
      names = "--solver",
      paramLabel = "SPEC",
      description = "See 'onsager plugins solver' (default: auto, or gvamp with --trace).")
  @Nullable Spec solver;

  @Option(
      names = "--seed",
      paramLabel = "N",
      description = "The same seed gives the same numbers on any number of threads (default: 0).")
  long seed;

  @Option(
      names = "--rate",
      description =
          "Also measure GVAMP's rate of convergence, beside the certified one. With --trace,"
              + " measure each iterate's distance to the optimum.")
  boolean rate;

  @Mixin EngineOptions engine = new EngineOptions();
  @Mixin OutputOptions output = new OutputOptions();

  SimulateCommand(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public void run() {
    Simulation simulation = engine.onsager().simulate().seed(seed);
    Optional.ofNullable(size).ifPresent(simulation::size);
    Optional.ofNullable(trials).ifPresent(simulation::trials);
    Optional.ofNullable(solver).ifPresent(simulation::solver);
    if (rate) {
      simulation.rate();
    }
    sweep.run(simulation, terminal, output);
  }
}
