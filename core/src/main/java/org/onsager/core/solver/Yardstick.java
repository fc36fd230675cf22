package org.onsager.core.solver;

import org.onsager.core.linear.Vectors;

/**
 * What a column's KKT violation is compared with, at one point; see {@link Optimality}. It holds no
 * rows, so a solver that has only a gradient can use it. All norms are weighted.
 *
 * @param columnNorms ‖aⱼ‖
 * @param dualNorm ‖u‖
 * @param noise the part of ‖u‖ that rounding alone could account for
 * @param predictionNorm the norm of a typical change in the predictions
 */
public record Yardstick(
    double[] columnNorms, double dualNorm, double noise, double predictionNorm) {
  /** One column's relative violation. */
  public double residual(
      Penalty penalty, int column, double lambda, double coefficient, double gradient) {
    double norm = columnNorms[column];
    double unit = dualNorm + noise + Double.MIN_NORMAL;
    double step = Math.min(predictionNorm / (unit * norm * norm), 1e150);
    return Math.max(
            0, penalty.violation(column, lambda, coefficient, gradient, step) / norm - noise)
        / unit;
  }

  /** The worst column's relative violation; NaN if any is. */
  public double residual(Penalty penalty, double lambda, double[] coefficients, double[] gradient) {
    double worst = Double.isFinite(dualNorm + noise) ? 0 : Double.NaN;
    for (int j = 0; j < coefficients.length; j++) {
      worst = Math.max(worst, residual(penalty, j, lambda, coefficients[j], gradient[j]));
    }
    return worst;
  }

  /** The yardstick for some of the columns. */
  public Yardstick select(int[] columns) {
    return new Yardstick(Vectors.select(columnNorms, columns), dualNorm, noise, predictionNorm);
  }
}
