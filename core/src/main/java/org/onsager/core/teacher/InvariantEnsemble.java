package org.onsager.core.teacher;

import java.util.Optional;
import java.util.function.DoubleUnaryOperator;
import java.util.random.RandomGenerator;
import org.onsager.core.linear.DenseMatrix;
import org.onsager.core.linear.Factored;
import org.onsager.core.linear.LinearAlgebra;
import org.onsager.core.linear.Matrix;
import org.onsager.core.linear.Vectors;
import org.onsager.core.numerics.Haar;

/**
 * The short route to an ensemble A = U D Vᵀ with U and V Haar: give the quantile function of the
 * singular values, and inherit the spectrum, the explicit draw and the matrix-free one.
 */
public abstract class InvariantEnsemble implements Ensemble {
  /** For a subclass, which gives {@link #singularQuantile}. */
  protected InvariantEnsemble() {}

  /**
   * The function that takes p in [0, 1] to the value below which that share of the min(M, N)
   * singular values lies. Unless it is smooth, override {@link #spectrum} too.
   */
  protected abstract DoubleUnaryOperator singularQuantile(double alpha);

  @Override
  public Spectrum spectrum(double alpha) {
    DoubleUnaryOperator quantile = singularQuantile(alpha);
    return Spectrum.ofCurve(alpha, share -> Math.pow(quantile.applyAsDouble(share), 2), share -> 1);
  }

  @Override
  public Matrix drawMatrix(int rows, int columns, RandomGenerator random, LinearAlgebra algebra) {
    double[] values = singularValues(rows, columns);
    double[][] left = Haar.columns(rows, values.length, random, algebra);
    double[][] right = Haar.columns(columns, values.length, random, algebra);
    double[][] stretched =
        Vectors.table(columns, j -> Vectors.of(values.length, k -> values[k] * right[k][j]));
    return DenseMatrix.wrapColumns(rows, algebra.product(left, stretched));
  }

  @Override
  public final Optional<Factored> drawOperator(int rows, int columns, RandomGenerator random) {
    return Optional.of(new HaarOperator(rows, columns, singularValues(rows, columns), random));
  }

  @Override
  public final boolean isRotationallyInvariant() {
    return true;
  }

  private double[] singularValues(int rows, int columns) {
    DoubleUnaryOperator quantile = singularQuantile((double) rows / columns);
    int count = Math.min(rows, columns);
    return Vectors.of(count, k -> quantile.applyAsDouble((k + 0.5) / count));
  }

  @Override
  public String toString() {
    return spec().toString();
  }
}
