package org.onsager.accelerator;

import static org.bytedeco.openblas.global.openblas.LAPACKE_dgeqrf;
import static org.bytedeco.openblas.global.openblas.LAPACKE_dorgqr;
import static org.bytedeco.openblas.global.openblas.LAPACKE_dpotrf_work;
import static org.bytedeco.openblas.global.openblas.LAPACKE_dsyevd;
import static org.bytedeco.openblas.global.openblas.LAPACK_COL_MAJOR;

import java.util.Optional;
import org.onsager.core.NoAnswerException;
import org.onsager.core.linear.Eigensystem;
import org.onsager.core.linear.Vectors;

/** Factorisations by OpenBLAS, of matrices that are not empty. */
final class Lapack {
  private Lapack() {}

  /** The columns of the upper factor are the rows of the lower one. */
  static Optional<double[][]> cholesky(double[][] symmetric) {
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

  static Eigensystem eigensystem(double[][] symmetric) {
    try (NativeMatrix a = NativeMatrix.copyOf(symmetric)) {
      return new Eigensystem(diagonalize(a, symmetric.length, 'V'), a.toColumns());
    }
  }

  static double[] eigenvalues(double[][] symmetric) {
    try (NativeMatrix a = NativeMatrix.copyOf(symmetric)) {
      return diagonalize(a, symmetric.length, 'N');
    }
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
      throw new NoAnswerException(
          "The "
              + what
              + " failed with LAPACK status "
              + status
              + ". Check that the matrix is finite and fits in memory.");
    }
  }
}
