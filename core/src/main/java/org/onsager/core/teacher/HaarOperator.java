package org.onsager.core.teacher;

import java.util.SplittableRandom;
import java.util.random.RandomGenerator;
import org.onsager.core.linear.Factored;
import org.onsager.core.linear.LinearAlgebra;
import org.onsager.core.numerics.Haar;

/** A = U D Vᵀ, with U and V drawn only as far as they are used. */
final class HaarOperator implements Factored {
  private final int rows;
  private final int columns;
  private final double[] singularValues;
  private final Haar left;
  private final Haar right;

  HaarOperator(int rows, int columns, double[] singularValues, RandomGenerator random) {
    this.rows = rows;
    this.columns = columns;
    this.singularValues = singularValues;
    this.left = new Haar(rows, new SplittableRandom(random.nextLong()));
    this.right = new Haar(columns, new SplittableRandom(random.nextLong()));
  }

  @Override
  public int rows() {
    return rows;
  }

  @Override
  public int columns() {
    return columns;
  }

  @Override
  public double[] singularValues() {
    return singularValues;
  }

  @Override
  public double heldBytes() {
    return left.heldBytes() + right.heldBytes();
  }

  @Override
  public double[] toRightBasis(double[] x, LinearAlgebra algebra) {
    return right.transposeTimes(x, algebra);
  }

  @Override
  public double[] fromRightBasis(double[] coordinates, LinearAlgebra algebra) {
    return right.times(coordinates, algebra);
  }

  @Override
  public double[] toLeftBasis(double[] r, LinearAlgebra algebra) {
    return left.transposeTimes(r, algebra);
  }

  @Override
  public double[] fromLeftBasis(double[] coordinates, LinearAlgebra algebra) {
    return left.times(coordinates, algebra);
  }
}
