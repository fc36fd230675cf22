package org.onsager.accelerator;

import static org.bytedeco.openblas.global.openblas.LAPACKE_dgeqrf;
import static org.bytedeco.openblas.global.openblas.LAPACKE_dorgqr;
import static org.bytedeco.openblas.global.openblas.LAPACKE_dpotrf_work;
import static org.bytedeco.openblas.global.openblas.LAPACKE_dsyevd;
import static org.bytedeco.openblas.global.openblas.LAPACKE_dtrtri_work;
import static org.bytedeco.openblas.global.openblas.LAPACK_COL_MAJOR;

import java.util.Optional;
import java.util.function.Supplier;
import org.onsager.core.InvalidInputException;
import org.onsager.core.NoAnswerException;
import org.onsager.core.concurrent.Cancellation;
import org.onsager.core.linear.Eigensystem;
import org.onsager.core.linear.Vectors;

/** Factorisations by OpenBLAS, of matrices that are not empty. */
final class Lapack {
  /** For eigenvectors dsyevd needs 1 + 6n + 2n² numbers of work space, counted in 32 bits. */
  static final int MAX_EIGENVECTORS = 32_766;

  /** Multiply-adds that take long enough for an interrupt to be kept waiting. */
  private static final double SLOW = 1e9;

  private Lapack() {}

  /**
   * Makes a call that cannot be interrupted, on a matrix of this shape.
   *
   * @param copies how many matrices of that shape it holds off the heap
   */
  private static <T> T call(int rows, int columns, int copies, Supplier<T> routine) {
    double entries = (double) rows * columns;
    NativeMemory.require(8 * entries * copies, "Factoring a " + rows + " × " + columns + " matrix");
    return entries * columns < SLOW ? routine.get() : Cancellation.detachedNative(routine);
  }

  static Optional<double[][]> cholesky(double[][] symmetric) {
    return call(symmetric.length, symmetric.length, 1, () -> lowerRows(symmetric));
  }

  /** The columns of the upper factor are the rows of the lower one. */
  private static Optional<double[][]> lowerRows(double[][] symmetric) {
    int size = symmetric.length;
    try (NativeMatrix a = new NativeMatrix(size, size)) {
      for (int j = 0; j < size; j++) {
        a.write(j, symmetric[j], 0, j + 1);
      }
      if (LAPACKE_dpotrf_work(LAPACK_COL_MAJOR, (byte) 'U', size, a.pointer(), a.stride()) != 0) {
        return Optional.empty();
      }
      double[][] rows = new double[size][];
      for (int i = 0; i < size; i++) {
        rows[i] = new double[i + 1];
        a.read(0, i, rows[i], 0, i + 1);
        if (!Double.isFinite(rows[i][i])) {
          return Optional.empty();
        }
      }
      return Optional.of(rows);
    }
  }

  /** The columns of the result hold the rows of L⁻¹. The caller closes it. */
  static NativeMatrix inverse(double[][] lower) {
    int size = lower.length;
    NativeMatrix inverse = new NativeMatrix(size, size);
    for (int j = 0; j < size; j++) {
      inverse.write(j, lower[j], 0, j + 1);
    }
    if (LAPACKE_dtrtri_work(
            LAPACK_COL_MAJOR, (byte) 'U', (byte) 'N', size, inverse.pointer(), inverse.stride())
        != 0) {
      inverse.close();
      throw new NoAnswerException("A Cholesky factor has a zero on its diagonal.");
    }
    return inverse;
  }

  static double[] inverseDiagonal(double[][] lower) {
    double[] diagonal = new double[lower.length];
    double[] row = new double[lower.length];
    try (NativeMatrix inverse = inverse(lower)) {
      for (int i = 0; i < row.length; i++) {
        inverse.read(0, i, row, 0, i + 1);
        for (int k = 0; k <= i; k++) {
          diagonal[k] += row[k] * row[k];
        }
      }
    }
    return diagonal;
  }

  static Eigensystem eigensystem(double[][] symmetric) {
    int size = symmetric.length;
    if (size > MAX_EIGENVECTORS) {
      throw InvalidInputException.of(
          "LAPACK finds the eigenvectors of at most %s rows, and this matrix has %s. Use fewer"
              + " centres, or a solver that decomposes nothing.",
          MAX_EIGENVECTORS, size);
    }
    return call(
        size,
        size,
        3,
        () -> {
          try (NativeMatrix a = NativeMatrix.copyOf(symmetric)) {
            return new Eigensystem(diagonalize(a, size, 'V'), a.toColumns());
          }
        });
  }

  static double[] eigenvalues(double[][] symmetric) {
    int size = symmetric.length;
    return call(
        size,
        size,
        1,
        () -> {
          try (NativeMatrix a = NativeMatrix.copyOf(symmetric)) {
            return diagonalize(a, size, 'N');
          }
        });
  }

  /** Returns the eigenvalues; the job 'V' also leaves the eigenvectors in the matrix. */
  private static double[] diagonalize(NativeMatrix a, int size, char job) {
    try (NativeMatrix w = new NativeMatrix(size, 1)) {
      require(
          LAPACKE_dsyevd(
              LAPACK_COL_MAJOR, (byte) job, (byte) 'L', size, a.pointer(), a.stride(), w.pointer()),
          "eigendecomposition");
      double[] values = w.toColumns()[0];
      if (!Double.isFinite(Vectors.largest(values))) {
        throw new NoAnswerException("The eigendecomposition failed: the matrix is not finite.");
      }
      return values;
    }
  }

  static double[][] orthonormalize(double[][] columns) {
    return call(columns[0].length, columns.length, 1, () -> householderBasis(columns));
  }

  private static double[][] householderBasis(double[][] columns) {
    int rows = columns[0].length;
    int width = columns.length;
    try (NativeMatrix a = NativeMatrix.copyOf(columns);
        NativeMatrix reflectors = new NativeMatrix(width, 1)) {
      require(
          LAPACKE_dgeqrf(
              LAPACK_COL_MAJOR, rows, width, a.pointer(), a.stride(), reflectors.pointer()),
          "QR factorisation");
      double[] diagonal = Vectors.of(width, j -> a.get(j, j));
      require(
          LAPACKE_dorgqr(
              LAPACK_COL_MAJOR, rows, width, width, a.pointer(), a.stride(), reflectors.pointer()),
          "QR factorisation");
      double[][] basis = a.toColumns();
      for (int j = 0; j < width; j++) {
        if (diagonal[j] < 0) {
          basis[j] = Vectors.scaled(-1, basis[j]);
        }
      }
      return basis;
    }
  }

  private static void require(int status, String what) {
    if (status != 0) {
      throw NoAnswerException.of(
          "The %s failed with LAPACK status %s. Check that the matrix is finite and fits in"
              + " memory.",
          what, status);
    }
  }
}
