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
    return relative(penalty.violation(column, lambda, coefficient, gradient, step(norm)), norm);
  }

  /** The relative violation of one of the penalty's blocks. The arrays hold every column. */
  public double residual(
      Penalty penalty, int[] block, double lambda, double[] coefficients, double[] gradient) {
    double norm = Vectors.largest(Vectors.select(columnNorms, block));
    return relative(
        penalty.violation(
            block,
            lambda,
            Vectors.select(coefficients, block),
            Vectors.select(gradient, block),
            step(norm)),
        norm);
  }

  private double unit() {
    return dualNorm + noise + Double.MIN_NORMAL;
  }

  private double step(double norm) {
    return Math.min(predictionNorm / (unit() * norm * norm), 1e150);
  }

  private double relative(double violation, double norm) {
    return Math.max(0, violation / norm - noise) / unit();
  }

  /** The worst column's relative violation; NaN if any is. */
  public double residual(Penalty penalty, double lambda, double[] coefficients, double[] gradient) {
    double worst = Double.isFinite(dualNorm + noise) ? 0 : Double.NaN;
    for (int j = 0; j < coefficients.length; j++) {
      if (penalty.blockOf(j) < 0) {
        worst = Math.max(worst, residual(penalty, j, lambda, coefficients[j], gradient[j]));
      }
    }
    for (int[] block : penalty.blocks()) {
      worst = Math.max(worst, residual(penalty, block, lambda, coefficients, gradient));
    }
    return worst;
  }

  /** The yardstick for some of the columns. */
  public Yardstick select(int[] columns) {
    return new Yardstick(Vectors.select(columnNorms, columns), dualNorm, noise, predictionNorm);
  }
}
