package org.onsager.theory.block;

import org.onsager.core.numerics.AdaptiveRule;
import org.onsager.core.teacher.Teacher;

/**
 * A proximal map evaluated at one node of a quadrature rule.
 *
 * @param truth the node's weight, and the mean and variance of the truth given this point
 * @param pull point − estimate
 * @param slope the map's derivative
 * @param shrinkage 1 − slope, which is kept apart because it may be tiny
 */
record Sample(
    Teacher.Evidence truth,
    double label,
    double point,
    double estimate,
    double pull,
    double slope,
    double shrinkage)
    implements AdaptiveRule.Node {
  /** How many quantities to watch without the pull, and with it. */
  static final int ESTIMATES = 3;

  static final int ESTIMATES_AND_PULLS = 4;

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
