package org.onsager.core.kernel;

import org.onsager.core.linear.DenseMatrix;
import org.onsager.core.linear.LinearAlgebra;
import org.onsager.core.linear.Vectors;

/** Points stored by coordinate, so that their products with another point run along long arrays. */
public final class Points {
  /** Below this share of ‖a‖² + ‖b‖², the expanded square has lost too many digits. */
  private static final double CANCELLATION = 1e-4;

  private final double[][] points;
  private final DenseMatrix byCoordinate;
  private final double[] squaredNorms;
  private final LinearAlgebra algebra;

  /** Takes one point per row. The arrays are kept, and must not change afterwards. */
  public Points(double[][] points, LinearAlgebra algebra) {
    this.points = points;
    this.byCoordinate = DenseMatrix.ofRows(points);
    this.algebra = algebra.serial();
    this.squaredNorms = Vectors.of(points.length, i -> algebra.dot(points[i], points[i]));
  }

  /** aᵢᵀb for each point aᵢ. */
  public double[] products(double[] other) {
    return byCoordinate.times(other, algebra);
  }

  /** ‖aᵢ − b‖² for each point aᵢ. */
  public double[] squaredDistances(double[] other) {
    double[] squares = products(other);
    double otherNorm = algebra.dot(other, other);
    for (int i = 0; i < squares.length; i++) {
      double total = squaredNorms[i] + otherNorm;
      double square = total - 2 * squares[i];
      squares[i] = square > CANCELLATION * total ? square : squaredDistance(points[i], other);
    }
    return squares;
  }

  /** ‖a − b‖², summed from the differences so that near points lose no digits. */
  public static double squaredDistance(double[] a, double[] b) {
    double sum = 0;
    for (int j = 0; j < a.length; j++) {
      sum += (a[j] - b[j]) * (a[j] - b[j]);
    }
    return sum;
  }
}
