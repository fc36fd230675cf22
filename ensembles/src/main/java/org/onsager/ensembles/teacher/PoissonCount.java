package org.onsager.ensembles.teacher;

import org.apache.commons.numbers.gamma.LogGamma;
import org.onsager.core.teacher.Teacher;

/**
 * The event that a Poisson variable with mean e^z₀ equals the label, which may be a quadrature node
 * between counts.
 */
final class PoissonCount implements Teacher.Outcome {
  private static final double NEGLIGIBLE = 1e-14;

  /** The trapezium rule resolves exp(−e^z) to 1e-11 at this spacing, and a normal at the second. */
  private static final double WIDEST_SPACING = 0.33;

  private static final double SPACING_IN_DEVIATIONS = 0.75;

  private final double label;
  private final double weight;

  /** Predictions are measured from here, so that y·z − e^z does not cancel for a huge count. */
  private final double origin;

  private final double meanAtOrigin;
  private final double logChanceAtOrigin;

  PoissonCount(double label, double weight) {
    this.label = label;
    this.weight = weight;
    this.meanAtOrigin = Math.max(1, label);
    this.origin = Math.log(meanAtOrigin);
    this.logChanceAtOrigin =
        label > 1e4
            ? -Math.log(2 * Math.PI * label) / 2 - 1 / (12 * label)
            : label * origin - meanAtOrigin - LogGamma.value(label + 1);
  }

  @Override
  public double label() {
    return label;
  }

  /** The trapezium rule, outwards from the mode of the log-concave integrand. */
  @Override
  public Teacher.Evidence given(double mean, double variance) {
    double centre = mean - origin;
    double mode = mode(centre, variance);
    double rate = meanAtOrigin * Math.exp(mode);
    double peak =
        logChanceAtOrigin
            + label * mode
            - meanAtOrigin * Math.expm1(mode)
            - (mode - centre) * (mode - centre) / (2 * variance);
    if (!(peak > -600)) {
      return new Teacher.Evidence(0, mean, variance);
    }
    double width = 1 / Math.sqrt(rate + 1 / variance);
    double spacing = 1 / Math.hypot(1 / WIDEST_SPACING, 1 / (SPACING_IN_DEVIATIONS * width));
    double mass = 1;
    double first = 0;
    double second = 0;
    for (int direction = -1; direction <= 1; direction += 2) {
      double height = 1;
      for (double away = direction * spacing; height > NEGLIGIBLE; away += direction * spacing) {
        height = Math.exp(-rate * (Math.expm1(away) - away) - away * away / (2 * variance));
        mass += height;
        first += height * away;
        second += height * away * away;
      }
    }
    double shift = first / mass;
    return new Teacher.Evidence(
        weight * Math.exp(peak) * mass * spacing / Math.sqrt(2 * Math.PI * variance),
        origin + mode + shift,
        second / mass - shift * shift);
  }

  /** Newton's method on a convex rising function, from the right of its root, cannot overshoot. */
  private double mode(double centre, double variance) {
    double mode =
        centre <= 0
            ? Math.min(0, centre + variance * label)
            : Math.min(centre, Math.log1p(centre / (variance * meanAtOrigin)));
    double move = Double.POSITIVE_INFINITY;
    for (int step = 0; step < 200 && move > 1e-15 * Math.abs(mode); step++) {
      double excess = meanAtOrigin * Math.expm1(mode) + (meanAtOrigin - label);
      move = (mode - centre + variance * excess) / (1 + variance * meanAtOrigin * Math.exp(mode));
      mode -= move;
    }
    return mode;
  }
}
