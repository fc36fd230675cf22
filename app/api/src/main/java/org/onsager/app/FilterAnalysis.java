package org.onsager.app;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import org.onsager.app.chart.FigureFile;
import org.onsager.app.curve.ResidualFigure;
import org.onsager.app.sweep.Grid;
import org.onsager.core.InvalidInputException;
import org.onsager.core.Message;
import org.onsager.core.NoAnswerException;
import org.onsager.core.Numbers;
import org.onsager.core.filter.IterativeFilter;
import org.onsager.core.filter.Regime;
import org.onsager.core.filter.SpectralFilter;
import org.onsager.core.filter.StochasticFilter;
import org.onsager.core.plugin.Range;
import org.onsager.ensembles.space.FiniteSpace;
import org.onsager.theory.filter.FilterConstants;
import org.onsager.theory.filter.FilterCurve;
import org.onsager.theory.filter.FilterTimes;

/**
 * Measures a filter's constants, and works out its stopping times. Each setter changes this object
 * and returns it, so it belongs to one thread.
 */
public final class FilterAnalysis {
  private static final int EIGENVALUES = 10_000;

  /** A measured qualification this far below the declared one contradicts it. */
  private static final double SHORTFALL = 0.05;

  private final SpectralFilter filter;
  private int samples = 10_000;
  private double smoothness = 1;
  private double exponent = 1;
  private double decay = 1;
  private Grid orders = Grid.of(0, 0.5, 1, 1.5, 2, 3, 4);
  private Optional<Grid> iterations = Optional.empty();
  private Optional<Grid> lambda = Optional.empty();
  private Optional<Path> plot = Optional.empty();

  FilterAnalysis(SpectralFilter filter) {
    this.filter = filter;
  }

  /** The number of samples n; by default 10,000. */
  public FilterAnalysis size(int samples) {
    this.samples = (int) Range.atLeast(2).require("'size'", samples);
    return this;
  }

  /** The s of the easy regime; by default 1. */
  public FilterAnalysis smoothness(double smoothness) {
    this.smoothness = Range.NON_NEGATIVE.require("'smoothness'", smoothness);
    return this;
  }

  /** The a of the hard regime's time nᵃ; by default 1. */
  public FilterAnalysis exponent(double exponent) {
    this.exponent = Range.open(0, 2).require("'exponent'", exponent);
    return this;
  }

  /**
   * The γ of the eigenvalues j^(−γ), or e^(−γj) if hard, behind the effective dimension; by default
   * 1.
   */
  public FilterAnalysis decay(double decay) {
    this.decay = Range.open(0, 100).require("'decay'", decay);
    return this;
  }

  /** The p for which F_p is wanted. */
  public FilterAnalysis orders(Grid orders) {
    orders
        .values()
        .forEach(
            order -> Range.closed(0, FilterConstants.HIGHEST_ORDER).require("'orders'", order));
    if (orders.size() > 100) {
      throw new InvalidInputException("'orders' has at most 100 values. Use a coarser grid.");
    }
    this.orders = orders;
    return this;
  }

  /** Also draws r(σ) in an .svg or .png file. */
  public FilterAnalysis plot(Path file) {
    plot = Optional.of(file);
    return this;
  }

  /** The times that the plot shows of an iterative filter. */
  public FilterAnalysis iterations(Grid iterations) {
    this.iterations = Optional.of(iterations);
    return this;
  }

  /** The λ that the plot shows of a direct filter. */
  public FilterAnalysis lambda(Grid lambda) {
    this.lambda = Optional.of(lambda);
    return this;
  }

  /**
   * Measures the filter. The regimes rest on its declared qualification if it has one, as the
   * a-priori stopping rule does, and otherwise on the measured one.
   *
   * @throws InvalidInputException if it adapts to the data, or is stochastic and declares no mean
   * @throws NoAnswerException if it diverges
   */
  public FilterReport run() {
    if (plot.isEmpty() && (iterations.isPresent() || lambda.isPresent())) {
      throw new InvalidInputException(
          "'iterations' and 'lambda' choose what a plot shows. Add 'plot', with a file.");
    }
    Optional<FigureFile> file = plot.map(path -> FigureFile.checked(path, List.of()));
    SpectralFilter fixed =
        filter instanceof StochasticFilter stochastic
            ? stochastic.mean().orElse(stochastic)
            : filter;
    ResidualFigure figure = new ResidualFigure(fixed, iterations, lambda);
    FilterConstants constants = FilterConstants.of(fixed);
    file.ifPresent(target -> target.write(figure.draw()));
    double measured = constants.qualification();
    double usable = filter.qualification().orElse(measured);
    List<String> notices = new ArrayList<>();
    if (filter instanceof StochasticFilter) {
      notices.add(
          "These are the figures of the mean of '"
              + filter.spec()
              + "', which is "
              + fixed.spec()
              + " with an iteration for each batch. They leave out the noise of sampling; for that,"
              + " use 'theory' or 'simulate'.");
    }
    if (measured < usable * (1 - SHORTFALL)) {
      notices.add(
          "The measured qualification is below the declared one, on which the stopping times"
              + " rest.");
    }
    if (smoothness > usable - 0.5) {
      notices.add(
          Message.format(
                  "The filter saturates: with qualification %s the easy regime's bound uses"
                      + " smoothness %s, not %s.",
                  Numbers.rounded(usable, 3),
                  Numbers.rounded(usable - 0.5, 3),
                  Numbers.exact(smoothness))
              .toString());
    }
    return new FilterReport(
        filter.spec(),
        constants.gainBound(),
        orders.values().stream()
            .map(order -> new FilterReport.ResidualBound(order, constants.residualBound(order)))
            .toList(),
        measured,
        filter.qualification(),
        samples,
        List.of(
            advice("basic", Regime.Smooth.BASIC.cappedBy(usable)),
            advice("easy", new Regime.Smooth(smoothness).cappedBy(usable)),
            advice("hard", new Regime.Hard(exponent))),
        notices);
  }

  private FilterReport.Advice advice(String name, Regime regime) {
    double time = regime.stoppingTime(samples);
    double[] eigenvalues =
        new FiniteSpace(EIGENVALUES, decay, 0, regime instanceof Regime.Hard, 0).eigenvalues();
    return new FilterReport.Advice(
        name,
        regime,
        time,
        filter instanceof IterativeFilter iterative
            ? FilterTimes.iterations(iterative, time)
            : OptionalInt.empty(),
        FilterCurve.effectiveDimension(eigenvalues, 1 / time));
  }
}
