package org.onsager.app.cli;

import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.onsager.app.FilterAnalysis;
import org.onsager.app.FilterReport;
import org.onsager.app.sweep.Grid;
import org.onsager.core.plugin.Spec;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code onsager filter}. */
@Command(
    name = "filter",
    description = "Show a spectral filter's constants, qualification, bounds and stopping times.",
    footer =
        "%nEverything is at step 1, on a spectrum in [0, 1]. Bounds, rates and stopping times hold"
            + " only up to constants. An infinite value is written Infinity, which in JSON is a"
            + " string; null means that there is no value.",
    sortOptions = false,
    abbreviateSynopsis = true)
final class FilterCommand implements Runnable {
  private final Terminal terminal;

  @Parameters(paramLabel = "SPEC", description = "Such as nu:nu=1; see 'onsager plugins filter'.")
  @SuppressWarnings("NullAway.Init") // picocli requires and sets it.
  Spec filter;

  @Option(
      names = "--size",
      paramLabel = "N",
      description = "The number of samples (default: 10000).")
  @Nullable Integer size;

  @Option(
      names = "--smoothness",
      paramLabel = "S",
      description = "The s of the easy regime (default: 1).")
  @Nullable Double smoothness;

  @Option(
      names = "--exponent",
      paramLabel = "A",
      description = "The hard regime stops at the time n^A, with A below 2 (default: 1).")
  @Nullable Double exponent;

  @Option(
      names = "--decay",
      paramLabel = "G",
      description =
          "For the effective dimension: 10000 eigenvalues j^-G, or exp(-Gj) if hard (default: 1).")
  @Nullable Double decay;

  @Option(
      names = "--orders",
      paramLabel = "GRID",
      description = "The p of each F_p (default: 0,0.5,1,1.5,2,3,4).")
  @Nullable Grid orders;

  @Option(
      names = "--plot",
      paramLabel = "FILE",
      description = "Also draw the residual r(sigma) in an .svg or .png file.")
  @Nullable Path plot;

  @Option(
      names = "--iterations",
      paramLabel = "GRID",
      description = "The times that the plot shows (default: 1,3,10,30).")
  @Nullable Grid iterations;

  @Option(
      names = "--lambda",
      paramLabel = "GRID",
      description = "The same for a direct filter (default: 0.3,0.1,0.01,0.001).")
  @Nullable Grid lambda;

  @Mixin EngineOptions engine = new EngineOptions();
  @Mixin OutputOptions output = new OutputOptions();

  FilterCommand(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public void run() {
    FilterAnalysis analysis = engine.onsager().analyze(filter);
    Optional.ofNullable(size).ifPresent(analysis::size);
    Optional.ofNullable(smoothness).ifPresent(analysis::smoothness);
    Optional.ofNullable(exponent).ifPresent(analysis::exponent);
    Optional.ofNullable(decay).ifPresent(analysis::decay);
    Optional.ofNullable(orders).ifPresent(analysis::orders);
    Optional.ofNullable(plot).ifPresent(analysis::plot);
    Optional.ofNullable(iterations).ifPresent(analysis::iterations);
    Optional.ofNullable(lambda).ifPresent(analysis::lambda);
    FilterReport report = analysis.run();
    terminal.print(out -> new FilterSheet(report).write(output.formatOr(Format.TABLE), out));
    output.tell(terminal, report.notices());
  }
}
