package org.onsager.losses;

import org.onsager.core.linear.Vectors;

/** The median size of residuals, scaled to be the standard deviation of normal ones. */
final class RobustDeviation {
  private static final double NORMAL_QUARTILE = 0.6744897501960817;

  private RobustDeviation() {}

  /** A whole weight acts as so many equal residuals. */
  static double of(double[] residuals, double[] weights) {
    int[] used = Vectors.where(residuals.length, i -> weights[i] > 0);
    double[] sizes = Vectors.of(used.length, i -> Math.abs(residuals[used[i]]));
    int[] order = Vectors.select(used, Vectors.order(sizes));
    double half = Vectors.sum(weights) / 2;
    double below = weights[order[0]];
    int k = 0;
    while (below < half * (1 - 1e-12)) {
      below += weights[order[++k]];
    }
    int above = below > half * (1 + 1e-12) ? k : k + 1;
    return (Math.abs(residuals[order[k]]) + Math.abs(residuals[order[above]]))
        / 2
        / NORMAL_QUARTILE;
  }
}
