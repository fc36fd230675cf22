package org.onsager.app.curve;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.onsager.app.chart.Axis;
import org.onsager.app.chart.Datum;
import org.onsager.app.chart.Figure;
import org.onsager.app.chart.Mark;
import org.onsager.app.chart.Panel;
import org.onsager.app.chart.Series;
import org.onsager.app.simulation.Checkpoints;
import org.onsager.app.simulation.FilterPath;
import org.onsager.app.sweep.Grid;
import org.onsager.core.InvalidInputException;
import org.onsager.core.Numbers;
import org.onsager.core.filter.DirectFilter;
import org.onsager.core.filter.FilterValues;
import org.onsager.core.filter.IterativeFilter;
import org.onsager.core.filter.SpectralFilter;
import org.onsager.core.linear.Vectors;

/** A filter's residual r(σ) at a few stages, on a linear and on a logarithmic axis. */
public final class ResidualFigure {
  private static final int MAX_CURVES = 14;
  private static final int SAMPLES = 800;

  private final SpectralFilter filter;
  private final Checkpoints stages;

  /** Checks the stages, and chooses some if none are given. */
  public ResidualFigure(SpectralFilter filter, Optional<Grid> iterations, Optional<Grid> lambda) {
    this.filter = filter;
    this.stages =
        filter instanceof IterativeFilter
            ? Checkpoints.of(
                filter, iterations.or(() -> Optional.of(Grid.of(1, 3, 10, 30))), lambda)
            : Checkpoints.of(
                filter, iterations, lambda.or(() -> Optional.of(Grid.of(0.3, 0.1, 0.01, 0.001))));
    if (stages.size() > MAX_CURVES) {
      throw InvalidInputException.of(
          "A plot of r(σ) shows at most %s curves. Use a coarser grid.", MAX_CURVES);
    }
  }

  public Figure draw() {
    double least =
        filter instanceof IterativeFilter iterative
            ? iterative.lambda(stages.mostIterations())
            : Collections.min(stages.values());
    double decades = Math.min(300, 2 - Math.log10(Math.min(least, 1)));
    return new Figure(
        "The residual of " + filter.spec(),
        "The share of the signal that is left unfitted along an eigenvector, at step 1.",
        List.of(
            panel(Vectors.of(SAMPLES + 1, k -> Math.pow((double) k / SAMPLES, 2)), false),
            panel(
                Vectors.of(SAMPLES + 1, k -> Math.pow(10, decades * (k - SAMPLES) / SAMPLES)),
                true)));
  }

  private Panel panel(double[] eigenvalues, boolean logarithmic) {
    List<Series> series = new ArrayList<>();
    Supplier<double[]> path =
        filter instanceof IterativeFilter iterative
            ? FilterPath.select(stages, FilterValues.residuals(iterative, 1, eigenvalues))
            : () ->
                Vectors.of(
                    eigenvalues.length,
                    k ->
                        ((DirectFilter) filter)
                            .residual(eigenvalues[k], stages.values().get(series.size())));
    for (double stage : stages.values()) {
      double[] residuals = path.get();
      series.add(
          new Series(
              (stages.iterative() ? "t = " : "λ = ") + Numbers.rounded(stage, 6),
              Mark.LINE,
              IntStream.range(0, residuals.length)
                  .mapToObj(k -> Datum.at(eigenvalues[k], residuals[k]))
                  .toList()));
    }
    return new Panel(
        "", Axis.of("eigenvalue, σ", logarithmic), Axis.of("residual, r(σ)", false), series);
  }
}
