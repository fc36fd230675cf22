package org.onsager.core.teacher;

import org.onsager.core.InvalidInputException;
import org.onsager.core.Numbers;
import org.onsager.core.plugin.Range;

/**
 * Two classes as two normal clouds. A row's label y is drawn first, and the ensemble's row is then
 * moved by y·Σx₀/2, with Σ the covariance of such a row. So x₀ holds the true coefficients of the
 * log odds, and the centres lie √ρ_z standard deviations apart.
 *
 * @param share the chance of the label +1
 * @param intercept whether the student also fits an unpenalised intercept
 */
public record Clusters(double share, boolean intercept) {
  /** Refuses a share that leaves a class empty. */
  public Clusters {
    if (!Range.open(0, 1).contains(share)) {
      throw InvalidInputException.of(
          "A class's share must be between 0 and 1, not %s.", Numbers.exact(share));
    }
  }

  /** The chance of the label +1 or −1. */
  public double shareOf(double label) {
    return label > 0 ? share : 1 - share;
  }

  /** The true intercept: the log odds of +1 midway between the centres. */
  public double logOdds() {
    return Math.log(share / (1 - share));
  }

  /**
   * Where a student draws the line between the classes, and what that costs each.
   *
   * @param falseNegativeRate the share of the class +1 that is misclassified
   * @param falsePositiveRate the share of the class −1 that is
   */
  public record Boundary(double intercept, double falseNegativeRate, double falsePositiveRate) {}
}
