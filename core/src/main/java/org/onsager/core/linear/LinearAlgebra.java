package org.onsager.core.linear;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.IntConsumer;
import java.util.stream.Stream;
import org.onsager.core.service.Services;

/**
 * Bulk kernels and factorisations. A matrix is an array of its columns, all of one length.
 *
 * <p>Implementations are thread-safe, leave their inputs unchanged, and return the same bits
 * whatever their number of threads.
 */
public interface LinearAlgebra {
  /** The back end that needs neither native code nor JVM flags. */
  static LinearAlgebra portable() {
    return new PortableAlgebra();
  }

  /** The best back end on the class or module path, using at most so many threads. */
  static LinearAlgebra best(int threads) {
    return best(threads, List.of());
  }

  /** The same, with more candidates. */
  static LinearAlgebra best(int threads, List<LinearAlgebraProvider> more) {
    return Stream.concat(Services.load(LinearAlgebraProvider.class).stream(), more.stream())
        .max(Comparator.comparingInt(LinearAlgebraProvider::priority))
        .map(provider -> provider.create(threads))
        .orElseGet(LinearAlgebra::portable);
  }

  /** One line that says what does the work. This may load native code to find out. */
  String description();

  /** The same back end on the calling thread alone, for tasks that already run side by side. */
  LinearAlgebra serial();

  /**
   * Runs independent tasks 0 to {@code count - 1} on this back end's threads, and waits for them.
   *
   * @throws java.util.concurrent.CancellationException if the calling thread is interrupted
   */
  void forEach(int count, IntConsumer task);

  /** Σ aᵢbᵢ over the first {@code length} entries. */
  double dot(double[] a, double[] b, int length);

  /** Σ aᵢbᵢ. */
  default double dot(double[] a, double[] b) {
    return dot(a, b, a.length);
  }

  /** target ← target + factor·a, over the first {@code length} entries. */
  void addScaled(double factor, double[] a, double[] target, int length);

  /** target ← target + factor·a. */
  default void addScaled(double factor, double[] a, double[] target) {
    addScaled(factor, a, target, a.length);
  }

  /** targetᵢ ← targetᵢ + factor·aᵢbᵢ. */
  void addProduct(double factor, double[] a, double[] b, double[] target);

  /** Replaces each value by its exponential. */
  void exp(double[] values);

  /** result ← A x. Columns whose coefficient is 0 are not read. */
  void times(double[][] columns, double[] x, double[] result);

  /** result ← Aᵀ r. */
  void transposeTimes(double[][] columns, double[] r, double[] result);

  /** Aᵀ diag(weights) A, both triangles. The weights, one per row, are not negative. */
  double[][] gram(double[][] columns, double[] weights);

  /** A diag(weights) Aᵀ, both triangles. The weights, one per column, are not negative. */
  double[][] rowGram(double[][] columns, double[] weights);

  /** Aᵀ B: entry {@code [j][i]} is the product of {@code left[i]} and {@code right[j]}. */
  double[][] cross(double[][] left, double[][] right);

  /** A B: column j is A times {@code right[j]}. A has at least one column. */
  double[][] product(double[][] left, double[][] right);

  /**
   * S B for a symmetric S, of which only entries 0 to i of each row i are read. Column j is S times
   * {@code right[j]}, with the same bits whatever the other columns.
   */
  default double[][] symmetricProduct(double[][] lower, double[][] right) {
    double[][] result = new double[right.length][lower.length];
    for (int i = 0; i < lower.length; i++) {
      for (int j = 0; j < right.length; j++) {
        result[j][i] = dot(lower[i], right[j], i + 1);
        addScaled(right[j][i], lower[i], result[j], i);
      }
    }
    return result;
  }

  /**
   * The rows of the lower triangular L with L Lᵀ = A, row i having i + 1 entries; empty if the
   * symmetric A is not positive definite.
   */
  Optional<double[][]> cholesky(double[][] symmetric);

  /**
   * ‖L⁻¹(aᵢ − centre)‖² for each row aᵢ of A, which is its squared Mahalanobis distance. A has at
   * least one column.
   *
   * @param lower the rows of L, as {@link #cholesky} gives them
   */
  default double[] squaredDistances(double[][] columns, double[] centre, double[][] lower) {
    double[] squares = new double[columns[0].length];
    forEach(
        squares.length,
        i -> {
          double[] x = new double[lower.length];
          for (int j = 0; j < x.length; j++) {
            x[j] = (columns[j][i] - centre[j] - dot(lower[j], x, j)) / lower[j][j];
          }
          squares[i] = dot(x, x);
        });
    return squares;
  }

  /**
   * The diagonal of (L Lᵀ)⁻¹, which is the squared norm of each column of L⁻¹.
   *
   * @param lower the rows of L, as {@link #cholesky} gives them
   */
  default double[] inverseDiagonal(double[][] lower) {
    double[] diagonal = new double[lower.length];
    for (double[] row : invertLower(lower)) {
      addProduct(1, row, row, diagonal);
    }
    return diagonal;
  }

  /**
   * The rows of L⁻¹, each with its zeros.
   *
   * @param lower the rows of L, as {@link #cholesky} gives them
   */
  default double[][] invertLower(double[][] lower) {
    double[][] inverse = new double[lower.length][lower.length];
    // A band of rows takes in each earlier row while that is in the cache.
    for (int from = 0, band = 8; from < lower.length; from += band) {
      int to = Math.min(lower.length, from + band);
      for (int k = 0; k < to; k++) {
        if (k >= from) {
          inverse[k][k] = 1 / lower[k][k];
        }
        for (int i = Math.max(from, k + 1); i < to; i++) {
          addScaled(-lower[i][k] / lower[i][i], inverse[k], inverse[i], k + 1);
        }
      }
    }
    return inverse;
  }

  /** The eigenvalues of a symmetric matrix in ascending order, with their eigenvectors. */
  Eigensystem eigensystem(double[][] symmetric);

  /** The eigenvalues of a symmetric matrix in ascending order. */
  double[] eigenvalues(double[][] symmetric);

  /** The Q of the thin factorisation A = Q R in which R has a positive diagonal. A is not wide. */
  double[][] orthonormalize(double[][] columns);
}
