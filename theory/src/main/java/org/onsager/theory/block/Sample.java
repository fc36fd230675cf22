package org.onsager.theory.block;

import org.onsager.core.numerics.AdaptiveRule;
import org.onsager.core.teacher.ColumnVariances;
import org.onsager.core.teacher.Teacher;

/**
 * A proximal map evaluated at one node of a quadrature rule.
 *
 * @param truth the node's weight, and the mean and variance of the truth given this point
 * @param pull point − estimate
 * @param slope the map's derivative
 * @param shrinkage 1 − slope, which is kept apart because it may be tiny
 * @param unit √ω, by which a coefficient and its truth have been multiplied
 */
record Sample(
    Teacher.Evidence truth,
    double label,
    double point,
    double estimate,
    double pull,
    double slope,
    double shrinkage,
    double unit)
    implements AdaptiveRule.Node {
  /** How many quantities to watch without the pull, and with it. */
  static final int ESTIMATES = 3;

  static final int ESTIMATES_AND_PULLS = 4;

  Sample(
      Teacher.Evidence truth,
      double label,
      double point,
      double estimate,
      double pull,
      double slope,
      double shrinkage) {
    this(truth, label, point, estimate, pull, slope, shrinkage, 1);
  }

  /** A coefficient's sample, in the units in which its column has the variance 1. */
  Sample in(ColumnVariances.Node columns) {
    double root = Math.sqrt(columns.variance());
    return new Sample(
        new Teacher.Evidence(
            columns.weight() * truth.probability(),
            root * truth.mean(),
            columns.variance() * truth.variance()),
        label,
        root * point,
        root * estimate,
        root * pull,
        slope,
        shrinkage,
        root);
  }

  /** What the stand-in variance of a column of zeros leaves of its coefficient does not count. */
  boolean isNonzero() {
    return unit * unit < 2 * Columns.UNSEEN ? Math.abs(estimate) > 1e-9 * unit : estimate != 0;
  }

  @Override
  public double weight() {
    return truth.probability();
  }

  @Override
  public double watched(int index) {
    return switch (index) {
      case 0 -> slope;
      case 1 -> shrinkage;
      case 2 -> estimate * estimate;
      default -> pull * pull;
    };
  }

  /** E[(value − coefficient·truth)²] given this point. */
  double squareBeside(double value, double coefficient) {
    double gap = value - coefficient * truth.mean();
    return gap * gap + coefficient * coefficient * truth.variance();
  }
}
