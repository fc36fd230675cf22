package org.onsager.algorithms.newton;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.onsager.core.solver.Penalty;
import org.onsager.core.solver.Yardstick;

/**
 * Each column's optimality residual at a point. It asks for a true gradient only where that could
 * matter, and reuses its arrays, since on wide data a solve is mostly such passes.
 */
final class Violations {
  private final Penalty penalty;

  /** The lesser of the penalty's two slopes on leaving 0. */
  private final double kink;

  /** How hard each gradient may push and leave its coefficient resting at 0. */
  private final double[] slack;

  private final double[] residuals;

  /**
   * Valid until the next measurement. The gradient is true for the working set and every violator.
   */
  record Measured(double[] gradient, double[] residuals) {}

  Violations(Penalty penalty) {
    this.penalty = penalty;
    this.kink =
        penalty
            .regularizer()
            .pieces()
            .map(shape -> Math.min(-shape.slopeBefore(0), shape.slopeAfter(0)))
            .filter(Double::isFinite)
            .orElse(0.0);
    this.slack = new double[penalty.size()];
    this.residuals = new double[penalty.size()];
  }

  Measured measure(SmoothObjective.Point point, double lambda, @Nullable WorkingSet workingSet) {
    double[] x = point.coefficients();
    for (int j = 0; j < x.length; j++) {
      slack[j] = x[j] == 0 && penalty.blockOf(j) < 0 ? lambda * kink * penalty.factor(j) : 0;
    }
    if (workingSet != null) {
      workingSet.clear(slack);
    }
    double[] gradient = point.gradient(slack);
    Yardstick yardstick = point.yardstick();
    for (int j = 0; j < x.length; j++) {
      residuals[j] =
          Math.abs(gradient[j]) < slack[j] || penalty.blockOf(j) >= 0
              ? 0
              : yardstick.residual(penalty, j, lambda, x[j], gradient[j]);
    }
    for (int[] block : penalty.blocks()) {
      double residual = yardstick.residual(penalty, block, lambda, x, gradient);
      Arrays.stream(block).forEach(j -> residuals[j] = residual);
    }
    return new Measured(gradient, residuals);
  }
}
