package org.onsager.algorithms.risk;

import java.util.stream.IntStream;
import org.onsager.core.NoAnswerException;
import org.onsager.core.linear.Cholesky;
import org.onsager.core.linear.DenseMatrix;
import org.onsager.core.linear.LinearAlgebra;
import org.onsager.core.linear.Matrix;
import org.onsager.core.linear.Vectors;

/**
 * aᵢᵀH⁻¹aᵢ through a matrix between rows, for more free columns than rows. With W the row weights,
 * P the columns whose diagonal D is positive and F those where it is 0, let M = W⁻¹ + A_P D⁻¹A_Pᵀ.
 * Then one minus the leverage of row i is entry (i, i) of M⁻¹ − M⁻¹A_F(A_FᵀM⁻¹A_F)⁻¹A_FᵀM⁻¹, over
 * Wᵢ.
 */
final class RowForms {
  /** A flat row is given this share of the largest weight, so that W has an inverse. */
  private static final double MIN_WEIGHT = 1e-8;

  private final Matrix matrix;
  private final LinearAlgebra algebra;

  /** A_P D⁻¹A_Pᵀ for one D⁻¹. Along a ridge path every other is a multiple of it. */
  private double[][] product = new double[0][];

  private double[] inverseDiagonal = new double[0];

  RowForms(Matrix matrix, LinearAlgebra algebra) {
    this.matrix = matrix;
    this.algebra = algebra;
  }

  private double[][] product(double[] wanted) {
    double ratio = Vectors.sum(wanted) / Vectors.sum(inverseDiagonal);
    if (inverseDiagonal.length == 0
        || !IntStream.range(0, wanted.length)
            .allMatch(j -> Math.abs(ratio * inverseDiagonal[j] - wanted[j]) <= 1e-11 * wanted[j])) {
      inverseDiagonal = wanted;
      product = matrix.rowGram(wanted, algebra);
      return Vectors.each(product, double[]::clone);
    }
    return Vectors.each(product, row -> Vectors.scaled(ratio, row));
  }

  double[] of(double[] rowWeights, double[] diagonal) {
    int rows = matrix.rows();
    double least = Math.max(1e-100, MIN_WEIGHT * Vectors.largest(rowWeights));
    double[] weights = Vectors.of(rows, i -> Math.max(least, rowWeights[i]));
    double[][] system =
        product(Vectors.of(diagonal.length, j -> diagonal[j] == 0 ? 0 : 1 / diagonal[j]));
    for (int i = 0; i < rows; i++) {
      system[i][i] += 1 / weights[i];
    }
    Cholesky factor = factor(system, algebra);
    double[][] straight =
        IntStream.range(0, diagonal.length)
            .filter(j -> diagonal[j] == 0)
            .mapToObj(matrix::column)
            .toArray(double[][]::new);
    double[][] solved = Vectors.each(straight, factor::solve);
    Cholesky inner = factor(algebra.cross(straight, solved), algebra);
    double[] whole = factor.inverseDiagonal();
    double[] explained = inner.inverseForms(DenseMatrix.wrapColumns(rows, solved));
    return Vectors.of(
        rows, i -> Math.max(0, 1 - (whole[i] - explained[i]) / weights[i]) / weights[i]);
  }

  /** Of a Hessian, which may be singular but must be finite. */
  static Cholesky factor(double[][] symmetric, LinearAlgebra algebra) {
    return Cholesky.ofSemidefinite(symmetric, algebra)
        .orElseThrow(() -> new NoAnswerException("The Hessian is not finite."));
  }
}
