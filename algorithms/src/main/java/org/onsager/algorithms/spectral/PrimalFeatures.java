package org.onsager.algorithms.spectral;

import java.util.Arrays;
import org.onsager.core.filter.MatrixRows;
import org.onsager.core.filter.RowVectors;
import org.onsager.core.linear.LinearAlgebra;
import org.onsager.core.linear.Matrix;
import org.onsager.core.linear.Vectors;

/** The columns themselves. */
public record PrimalFeatures(Matrix matrix, LinearAlgebra algebra) implements Features {
  @Override
  public int size() {
    return matrix.columns();
  }

  @Override
  public double[] image(double[] coefficients) {
    return matrix.times(coefficients, algebra);
  }

  @Override
  public double[] combine(double[] rowValues) {
    return matrix.transposeTimes(rowValues, algebra);
  }

  @Override
  public boolean isDual() {
    return false;
  }

  @Override
  public double[] eigenvalues(double[] weights) {
    Eigenvalues.requireRoom(Math.min(matrix.rows(), size()));
    return matrix.rows() >= size()
        ? algebra.eigenvalues(matrix.gram(weights, algebra))
        : Eigenvalues.weighted(
            matrix.rowGram(Vectors.filled(size(), 1), algebra), weights, algebra);
  }

  @Override
  public double largestSquare() {
    double[] squares = new double[matrix.rows()];
    double shared = 0;
    for (int j = 0; j < size(); j++) {
      Matrix.Entries column = matrix.entries(j);
      double background = column.background() * column.background();
      shared += background;
      for (int k = 0; k < column.count(); k++) {
        squares[column.row(k)] += column.value(k) * column.value(k) - background;
      }
    }
    return shared + Arrays.stream(squares).max().orElse(0);
  }

  @Override
  public RowVectors byRows() {
    return MatrixRows.of(matrix, algebra);
  }
}
