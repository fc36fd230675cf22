package org.onsager.algorithms.passing;

import java.util.Arrays;
import org.onsager.core.linear.DenseMatrix;
import org.onsager.core.linear.Eigensystem;
import org.onsager.core.linear.LinearAlgebra;
import org.onsager.core.linear.Matrix;
import org.onsager.core.linear.Vectors;

/**
 * The linear block of a stored matrix, from the eigenvectors of the smaller Gram matrix of B = W^½
 * A S^−½. A sparse matrix stays sparse.
 */
final class GramBlock implements LinearBlock {
  private final Matrix matrix;
  private final double[] weights;
  private final double[] units;
  private final double[] eigenvalues;
  private final boolean tall;
  private final LinearAlgebra algebra;

  /** The eigenvectors, times S^−½ if the matrix is tall and W^½ if it is wide. */
  private final DenseMatrix basis;

  GramBlock(Matrix matrix, double[] weights, double[] units, LinearAlgebra algebra) {
    this.matrix = matrix;
    this.weights = weights;
    this.units = units;
    this.algebra = algebra;
    this.tall = matrix.rows() >= matrix.columns();
    double[] inverseUnits = Vectors.of(units.length, j -> 1 / units[j]);
    double[][] gram = tall ? matrix.gram(weights, algebra) : matrix.rowGram(inverseUnits, algebra);
    double[] roots = Arrays.stream(tall ? inverseUnits : weights).map(Math::sqrt).toArray();
    Arrays.setAll(gram, j -> Vectors.scaled(roots[j], Vectors.product(roots, gram[j])));
    Eigensystem system = algebra.eigensystem(gram);
    this.eigenvalues = Arrays.stream(system.values()).map(value -> Math.max(0, value)).toArray();
    Arrays.setAll(gram, k -> Vectors.product(roots, system.vectors()[k]));
    this.basis = DenseMatrix.wrapColumns(roots.length, gram);
  }

  @Override
  public double[] eigenvalues() {
    return eigenvalues;
  }

  @Override
  public double[] units() {
    return units;
  }

  @Override
  public double[] prepare(double[] outputField) {
    return tall
        ? matrix.transposeTimes(Vectors.product(weights, outputField), algebra)
        : outputField;
  }

  @Override
  public Estimate solve(
      double signalPrecision, double[] signalField, double outputPrecision, double[] prepared) {
    double[] signal;
    if (tall) {
      signal =
          resolvent(
              Vectors.plus(prepared, 1, Vectors.product(units, signalField)),
              signalPrecision,
              outputPrecision);
    } else {
      double[] mean = Vectors.scaled(1 / signalPrecision, signalField);
      double[] misfit = Vectors.plus(prepared, -outputPrecision, matrix.times(mean, algebra));
      double[] correction =
          matrix.transposeTimes(resolvent(misfit, signalPrecision, outputPrecision), algebra);
      signal = Vectors.of(mean.length, j -> mean[j] + correction[j] / units[j]);
    }
    return new Estimate(signal, () -> matrix.times(signal, algebra));
  }

  private double[] resolvent(double[] vector, double signalPrecision, double outputPrecision) {
    double[] coordinates = basis.transposeTimes(vector, algebra);
    for (int k = 0; k < coordinates.length; k++) {
      coordinates[k] /= signalPrecision + outputPrecision * eigenvalues[k];
    }
    return basis.times(coordinates, algebra);
  }
}
