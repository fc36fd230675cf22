package org.onsager.algorithms.spectral;

import java.util.Arrays;
import org.onsager.core.filter.RowVectors;
import org.onsager.core.kernel.Kernel;
import org.onsager.core.linear.LinearAlgebra;
import org.onsager.core.linear.Vectors;

/** The full kernel matrix K, with one coefficient per row. Its lower triangle is kept. */
public final class KernelFeatures implements Features {
  /** Rows are computed in this many bands, each as wide as its last row. */
  private static final int BANDS = 16;

  private final double[][] lower;
  private final LinearAlgebra algebra;

  public KernelFeatures(Kernel kernel, double[][] points, LinearAlgebra algebra) {
    this.lower = new double[points.length][];
    this.algebra = algebra;
    int height = (points.length + BANDS - 1) / BANDS;
    for (int from = 0; from < points.length; from += height) {
      int to = Math.min(points.length, from + height);
      double[][] band =
          new KernelRows(kernel, Arrays.copyOf(points, to), algebra)
              .at(Arrays.copyOfRange(points, from, to));
      System.arraycopy(band, 0, lower, from, band.length);
    }
  }

  /** The most that a fit on so many rows keeps. */
  public static double bytes(int rows) {
    return 4.0 * rows * rows * (1 + 1.0 / BANDS) + KrylovSpaces.bytes(rows);
  }

  @Override
  public int size() {
    return lower.length;
  }

  @Override
  public double[] image(double[] coefficients) {
    return images(new double[][] {coefficients})[0];
  }

  /** Several images for one pass over K. */
  double[][] images(double[][] coefficients) {
    return algebra.symmetricProduct(lower, coefficients);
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
    Eigenvalues.requireRoom(lower.length);
    return Eigenvalues.weighted(lower, weights, algebra);
  }

  @Override
  public double largestSquare() {
    return Vectors.largest(Vectors.of(lower.length, i -> lower[i][i]));
  }

  /** With w = Σ cⱼφⱼ, adding φᵢ changes one coefficient, and φᵢᵀw is a row of K times c. */
  @Override
  public RowVectors byRows() {
    return new RowVectors() {
      @Override
      public double squaredNorm(int row) {
        return lower[row][row];
      }

      @Override
      public Cursor at(double[] point) {
        double[] coefficients = point.clone();
        return new Cursor() {
          @Override
          public double dot(int row) {
            double sum = algebra.dot(lower[row], coefficients, row + 1);
            for (int j = row + 1; j < lower.length; j++) {
              sum += lower[j][row] * coefficients[j];
            }
            return sum;
          }

          @Override
          public void add(int row, double amount) {
            coefficients[row] += amount;
          }

          @Override
          public double[] point() {
            return coefficients.clone();
          }
        };
      }
    };
  }
}
