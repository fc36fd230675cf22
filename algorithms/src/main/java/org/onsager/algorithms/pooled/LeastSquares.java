package org.onsager.algorithms.pooled;

import org.onsager.algorithms.newton.StoredHessian;
import org.onsager.core.linear.LinearAlgebra;
import org.onsager.core.linear.Vectors;

/**
 * The loss c(z − y)²/2 from moments alone. With C the columns' covariance, s theirs with the
 * response, v its variance and e the mean residual, the mean squared residual is bᵀCb − 2sᵀb + v +
 * e².
 */
public final class LeastSquares implements EmpiricalRisk {
  private final Moments moments;
  private final double curvature;
  private final LinearAlgebra algebra;

  /** C, with zeros for the constant. */
  private final double[][] covariance;

  private final double[] withResponse;

  /** The mean of each base column but the constant. */
  private final double[] means;

  /** The moments have all products, and the centres are those of the base. */
  public LeastSquares(Moments moments, double[] centres, double curvature, LinearAlgebra algebra) {
    int width = moments.width();
    this.moments = moments;
    this.curvature = curvature;
    this.algebra = algebra;
    this.covariance = new double[width + 1][width + 1];
    for (int j = 0; j < width; j++) {
      for (int k = 0; k < width; k++) {
        covariance[j][k] = moments.covariance(j, k);
      }
    }
    this.withResponse = Vectors.of(width + 1, j -> j < width ? moments.covariance(j, width) : 0);
    this.means = Vectors.of(width + 1, j -> j < width ? moments.meanFrom(j, centres[j]) : 0);
  }

  @Override
  public Evaluation at(double[] base) {
    int width = moments.width();
    double[] slopes = new double[base.length];
    algebra.times(covariance, base, slopes);
    algebra.addScaled(-1, withResponse, slopes);
    double variance =
        algebra.dot(base, slopes) - algebra.dot(base, withResponse) + moments.variance(width);
    double bias = algebra.dot(base, means) - moments.meanFrom(width, base[width]);
    algebra.addScaled(bias, means, slopes);
    slopes[width] = bias;
    double square = Math.max(0, variance) + bias * bias;
    return new Evaluation(
        curvature * square / 2,
        Vectors.scaled(curvature, slopes),
        curvature * Math.sqrt(square),
        curvature);
  }

  @Override
  public StoredHessian hessian(double[] base) {
    double[] all = means.clone();
    all[all.length - 1] = 1;
    double[][] hessian =
        Vectors.table(
            all.length, j -> Vectors.scaled(curvature, Vectors.plus(covariance[j], all[j], all)));
    return new StoredHessian(hessian, 1);
  }
}
