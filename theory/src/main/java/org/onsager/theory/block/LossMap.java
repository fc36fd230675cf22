package org.onsager.theory.block;

import java.util.stream.DoubleStream;
import org.jspecify.annotations.Nullable;
import org.onsager.core.function.Loss;
import org.onsager.core.teacher.Teacher;

/** The proximal map of the loss, as a quadrature rule meets it. */
final class LossMap {
  private final Loss loss;
  private final Loss.@Nullable Derivatives derivatives;
  private final boolean manyLabels;

  /** With many labels to sum over, no cuts are spent on a smooth loss. */
  LossMap(Loss loss, boolean manyLabels) {
    this.loss = loss;
    this.derivatives = loss.derivatives().orElse(null);
    this.manyLabels = manyLabels;
  }

  /**
   * A smooth loss may bend within a sliver of a very wide law, so the bend gets cuts of its own.
   */
  double[] cuts(double step, double label) {
    double[] breakpoints = loss.breakpoints(step, label);
    if (derivatives == null
        || breakpoints.length > 0
        || loss.curvature().isConstant()
        || manyLabels) {
      return breakpoints;
    }
    Loss.Derivatives smooth = derivatives;
    return DoubleStream.of(-24, -8, -3, 0, 3, 8, 24)
        .map(z -> z + step * smooth.first(z, label))
        .toArray();
  }

  Sample sample(double point, double step, double label, Teacher.Evidence truth) {
    if (truth.probability() < 1e-150) {
      return new Sample(new Teacher.Evidence(0, 0, 0), label, point, 0, 0, 0, 0);
    }
    double estimate = loss.prox(point, step, label);
    if (derivatives == null) {
      double slope = loss.proxSlope(point, step, label);
      return new Sample(
          truth,
          label,
          point,
          estimate,
          step * loss.slopeAtProx(point, step, label),
          slope,
          1 - slope);
    }
    double bend = step * derivatives.second(estimate, label);
    // A huge step can round the estimate onto a knot, where only the map itself knows its side.
    double slope =
        bend > 1e8 || (bend == 0 && step > 1e8)
            ? loss.proxSlope(point, step, label)
            : 1 / (1 + bend);
    double pull = slope > 0.5 ? step * derivatives.first(estimate, label) : point - estimate;
    return new Sample(
        truth, label, point, estimate, pull, slope, slope > 0.5 ? bend * slope : 1 - slope);
  }
}
