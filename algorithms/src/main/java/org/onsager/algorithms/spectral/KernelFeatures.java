package org.onsager.algorithms.spectral;

import org.onsager.core.kernel.Kernel;
import org.onsager.core.linear.LinearAlgebra;
import org.onsager.core.linear.Vectors;

/** The full kernel matrix K, with one coefficient per row. */
public final class KernelFeatures implements Features {
  private final double[][] matrix;
  private final LinearAlgebra algebra;

  public KernelFeatures(Kernel kernel, double[][] points, LinearAlgebra algebra) {
    this.matrix = new KernelRows(kernel, points, algebra).at(points);
    this.algebra = algebra;
  }

  @Override
  public int size() {
    return matrix.length;
  }

  @Override
  public double[] image(double[] coefficients) {
    double[] image = new double[matrix.length];
    algebra.times(matrix, coefficients, image);
    return image;
  }

  @Override
  public double[] combine(double[] rowValues) {
    return rowValues;
  }

  @Override
  public boolean isDual() {
    return true;
  }

  @Override
  public double[] eigenvalues(double[] weights) {
    Eigenvalues.requireRoom(matrix.length);
    return Eigenvalues.weighted(matrix, weights, algebra);
  }

  @Override
  public double largestSquare() {
    return Vectors.largest(Vectors.of(matrix.length, i -> matrix[i][i]));
  }
}
