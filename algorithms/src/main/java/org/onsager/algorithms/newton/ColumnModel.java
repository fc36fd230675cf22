package org.onsager.algorithms.newton;

import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.onsager.core.linear.LinearAlgebra;
import org.onsager.core.linear.Matrix;
import org.onsager.core.linear.Vectors;

/** gᵀd + dᵀ(AᵀWA + diag(damping))d/2 through the running product A d; a move reads one column. */
final class ColumnModel implements QuadraticModel {
  private final Supplier<UnaryOperator<double[]>> gram;
  private final LinearAlgebra algebra;
  private final Matrix.Combination moved;
  private final double[] diagonal;
  private final double[] damping;
  private @Nullable UnaryOperator<double[]> products;

  /** The slopes, less the part that comes through the rows. */
  private final double[] ownSlopes;

  ColumnModel(
      Matrix.Combination moved,
      double[] squares,
      Supplier<UnaryOperator<double[]>> gram,
      double[] gradient,
      double[] damping,
      LinearAlgebra algebra) {
    this.gram = gram;
    this.algebra = algebra;
    this.moved = moved;
    this.diagonal = Vectors.plus(squares, 1, damping);
    this.damping = damping;
    this.ownSlopes = gradient.clone();
  }

  @Override
  public double diagonal(int coordinate) {
    return diagonal[coordinate];
  }

  @Override
  public double slope(int coordinate) {
    return ownSlopes[coordinate] + moved.dot(coordinate);
  }

  @Override
  public double[] times(double[] direction) {
    if (products == null) {
      products = gram.get();
    }
    double[] image = products.apply(direction);
    algebra.addProduct(1, damping, direction, image);
    return image;
  }

  @Override
  public void move(int coordinate, double amount) {
    ownSlopes[coordinate] += damping[coordinate] * amount;
    moved.add(coordinate, amount);
  }
}
