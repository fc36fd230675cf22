package org.onsager.algorithms.newton;

import org.onsager.core.linear.LinearAlgebra;
import org.onsager.core.linear.Vectors;

/** gᵀd + dᵀHd/2 for an explicit H; a slope is free, and a move reads one column of H. */
final class BlockModel implements QuadraticModel {
  private final double[][] hessian;
  private final double[] slopes;
  private final LinearAlgebra algebra;

  BlockModel(double[][] hessian, double[] gradient, LinearAlgebra algebra) {
    this.hessian = hessian;
    this.slopes = gradient.clone();
    this.algebra = algebra;
  }

  /** One column of H, which may be longer than H is wide. */
  double[] column(int coordinate) {
    return hessian[coordinate];
  }

  @Override
  public void moveTo(double[] move, double[] knownSlopes, int[] unknown) {
    for (int k : unknown) {
      knownSlopes[k] = slopes[k] + algebra.dot(hessian[k], move, move.length);
    }
    System.arraycopy(knownSlopes, 0, slopes, 0, slopes.length);
  }

  @Override
  public double diagonal(int coordinate) {
    return hessian[coordinate][coordinate];
  }

  @Override
  public double slope(int coordinate) {
    return slopes[coordinate];
  }

  @Override
  public double[] times(double[] direction) {
    return Vectors.of(direction.length, k -> algebra.dot(hessian[k], direction, direction.length));
  }

  @Override
  public void move(int coordinate, double amount) {
    algebra.addScaled(amount, hessian[coordinate], slopes, slopes.length);
  }
}
