package org.onsager.accelerator;

import java.util.Arrays;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.IntConsumer;
import org.onsager.core.linear.Eigensystem;
import org.onsager.core.linear.LinearAlgebra;

/** Sends each operation to Java kernels or, if it is large enough to repay loading, to OpenBLAS. */
final class AcceleratedAlgebra implements LinearAlgebra {
  /** Multiply-adds in a matrix product. */
  static final double LARGE_PRODUCT = 2.5e8;

  /** In a thinner product, copying off the heap costs more than OpenBLAS gains. */
  static final int THICK_PRODUCT = 48;

  /** Lower than for a product, since the Java twin is slower and a path asks a hundred times. */
  static final double LARGE_DISTANCES = 3e7;

  static final int LARGE_CHOLESKY = 400;
  static final int LARGE_EIGENSYSTEM = 128;

  /** Rows × columns². */
  static final double LARGE_QR = 1e7;

  private final LinearAlgebra portable = LinearAlgebra.portable();
  private final Kernels kernels;
  private final BooleanSupplier openBlasLoads;
  private final Workers workers;
  private final MatrixVector matrixVector;

  AcceleratedAlgebra(Kernels kernels, BooleanSupplier openBlasLoads, Workers workers) {
    this.kernels = kernels;
    this.openBlasLoads = openBlasLoads;
    this.workers = workers;
    this.matrixVector = new MatrixVector(kernels, workers);
  }

  @Override
  public String description() {
    return "accelerated ("
        + (openBlasLoads.getAsBoolean() ? "OpenBLAS" : "ojAlgo, as the native library did not load")
        + "; "
        + kernels.description()
        + "; "
        + workers.threads()
        + (workers.threads() == 1 ? " thread)" : " threads)");
  }

  @Override
  public LinearAlgebra serial() {
    return workers.threads() == 1
        ? this
        : new AcceleratedAlgebra(kernels, openBlasLoads, Workers.SERIAL);
  }

  @Override
  public void forEach(int count, IntConsumer task) {
    workers.forEach(count, task);
  }

  @Override
  public double dot(double[] a, double[] b, int length) {
    return kernels.dot(a, b, length);
  }

  @Override
  public void addScaled(double factor, double[] a, double[] target, int length) {
    kernels.addScaled(factor, a, target, 0, length);
  }

  @Override
  public void addProduct(double factor, double[] a, double[] b, double[] target) {
    kernels.addProduct(factor, a, b, target);
  }

  @Override
  public void exp(double[] values) {
    Span all = new Span(0, values.length);
    int parts = Math.max(1, values.length >> 15);
    workers.forEach(
        parts,
        k -> {
          Span part = all.part(k, parts);
          kernels.exp(values, part.from(), part.to());
        });
  }

  @Override
  public void times(double[][] columns, double[] x, double[] result) {
    matrixVector.times(columns, x, result);
  }

  @Override
  public void transposeTimes(double[][] columns, double[] r, double[] result) {
    matrixVector.transposeTimes(columns, r, result);
  }

  @Override
  public double[][] gram(double[][] columns, double[] weights) {
    Factor factor = Factor.transposeOf(columns);
    if (weights.length <= columns.length
        || !Arrays.stream(weights).allMatch(weight -> weight == weights[0])) {
      return multiply(new Product(factor, factor, Terms.weighted(weights), true));
    }
    // Equal weights are cheaper to apply to the result.
    double[][] gram = multiply(new Product(factor, factor, Terms.all(weights.length), true));
    double weight = weights[0];
    for (double[] column : gram) {
      for (int i = 0; i < column.length; i++) {
        column[i] *= weight;
      }
    }
    return gram;
  }

  @Override
  public double[][] rowGram(double[][] columns, double[] weights) {
    Factor factor = Factor.of(columns);
    return multiply(new Product(factor, factor, Terms.weighted(weights), true));
  }

  @Override
  public double[][] cross(double[][] left, double[][] right) {
    if (right.length == 1) {
      double[] only = new double[left.length];
      transposeTimes(left, right[0], only);
      return new double[][] {only};
    }
    if (right.length == 2 && right[0].length >= TallCross.ROWS) {
      return new TallCross(kernels, workers).of(left, right[0], right[1]);
    }
    Terms rows = Terms.all(left.length == 0 ? 0 : left[0].length);
    return multiply(new Product(Factor.transposeOf(left), Factor.transposeOf(right), rows, false));
  }

  @Override
  public double[][] product(double[][] left, double[][] right) {
    if (right.length == 1) {
      double[] only = new double[left[0].length];
      times(left, right[0], only);
      return new double[][] {only};
    }
    return multiply(
        new Product(Factor.of(left), Factor.transposeOf(right), Terms.all(left.length), false));
  }

  @Override
  public double[][] symmetricProduct(double[][] lower, double[][] right) {
    return new SymmetricProduct(kernels, workers).of(lower, right);
  }

  private double[][] multiply(Product product) {
    boolean large = product.work() >= LARGE_PRODUCT && product.thickness() >= THICK_PRODUCT;
    return product.compute(isNative(large) ? new NativeTiles() : new JavaTiles(kernels), workers);
  }

  @Override
  public Optional<double[][]> cholesky(double[][] symmetric) {
    return isNative(symmetric.length >= LARGE_CHOLESKY)
        ? Lapack.cholesky(symmetric)
        : RowCholesky.factor(symmetric, kernels);
  }

  @Override
  public double[] squaredDistances(double[][] columns, double[] centre, double[][] lower) {
    return isNative(
            0.5 * columns[0].length * lower.length * lower.length >= LARGE_DISTANCES
                && lower.length >= THICK_PRODUCT)
        ? NativeDistances.of(columns, centre, lower, workers)
        : LinearAlgebra.super.squaredDistances(columns, centre, lower);
  }

  @Override
  public double[] inverseDiagonal(double[][] lower) {
    return isNative(lower.length >= LARGE_CHOLESKY)
        ? Lapack.inverseDiagonal(lower)
        : LinearAlgebra.super.inverseDiagonal(lower);
  }

  @Override
  public Eigensystem eigensystem(double[][] symmetric) {
    return isNative(symmetric.length >= LARGE_EIGENSYSTEM)
        ? Lapack.eigensystem(symmetric)
        : portable.eigensystem(symmetric);
  }

  @Override
  public double[] eigenvalues(double[][] symmetric) {
    return isNative(symmetric.length >= LARGE_EIGENSYSTEM)
        ? Lapack.eigenvalues(symmetric)
        : portable.eigenvalues(symmetric);
  }

  @Override
  public double[][] orthonormalize(double[][] columns) {
    double width = columns.length;
    return isNative(width > 0 && columns[0].length * width * width >= LARGE_QR)
        ? Lapack.orthonormalize(columns)
        : portable.orthonormalize(columns);
  }

  private boolean isNative(boolean large) {
    return large && openBlasLoads.getAsBoolean();
  }
}
