package org.onsager.algorithms.spectral;

import java.util.Arrays;
import java.util.OptionalDouble;
import org.onsager.core.filter.FiniteSum;
import org.onsager.core.filter.IterativeFilter;
import org.onsager.core.filter.StochasticFilter;

/**
 * The step of a stochastic filter on one objective, whose loss bends by at most β.
 *
 * @param step η
 * @param perPass η·n/batch, the step of gradient descent that goes as far as a pass
 * @param load η·β·mean‖φ‖²/batch. Sampling adds about half this share to the loss, and plain
 *     descent on a quadratic is stable only below 2.
 * @param usual the default η
 */
record StochasticStep(double step, double perPass, double load, double usual, int rows) {
  /**
   * The default has a load of 1/(2√n), so that sampling costs less than the error of measuring a
   * loss on n rows. It is raised until a pass goes as far as a step of gradient descent, and
   * lowered until no batch overshoots.
   *
   * @param top β·λ_max(Σ̂)
   */
  static StochasticStep of(
      StochasticFilter filter, Objective objective, double top, OptionalDouble given) {
    FiniteSum sum = objective.byRows().orElseThrow();
    int rows = sum.size();
    double bend = objective.curvatureBound();
    double mean = bend * sum.meanSquaredNorm();
    double largest = bend * Arrays.stream(sum.rows()).mapToDouble(sum::squaredNorm).max().orElse(0);
    double quiet = 1 / (2 * Math.sqrt(rows) * mean);
    double quick = IterativeFilter.STEP_SHARE / (rows * top);
    double safe = 1 / (largest + (Math.min(filter.batch(), rows) - 1) * top);
    double usual =
        top > 0 && mean > 0 ? filter.batch() * Math.min(safe, Math.max(quiet, quick)) : 1;
    double step = filter.ownStep().orElse(given.orElse(usual));
    double perRow = step / filter.batch();
    return new StochasticStep(step, perRow * rows, perRow * mean, usual, rows);
  }

  /**
   * The noise of many directions averages out, so a large load moves the loss less than it adds.
   */
  double jitter() {
    return Math.min(load / 2, 1 / (4 * Math.sqrt(rows)));
  }
}
