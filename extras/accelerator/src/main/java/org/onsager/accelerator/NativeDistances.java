package org.onsager.accelerator;

import static org.bytedeco.openblas.global.openblas.LAPACKE_dtrtri_work;
import static org.bytedeco.openblas.global.openblas.LAPACK_COL_MAJOR;
import static org.bytedeco.openblas.global.openblas_nolapack.CblasColMajor;
import static org.bytedeco.openblas.global.openblas_nolapack.CblasNoTrans;
import static org.bytedeco.openblas.global.openblas_nolapack.CblasNonUnit;
import static org.bytedeco.openblas.global.openblas_nolapack.CblasRight;
import static org.bytedeco.openblas.global.openblas_nolapack.CblasUpper;
import static org.bytedeco.openblas.global.openblas_nolapack.cblas_dtrmm;

import org.bytedeco.javacpp.DoublePointer;
import org.onsager.core.NoAnswerException;

/**
 * ‖L⁻¹(aᵢ − c)‖² by OpenBLAS: bands of rows go off the heap, and are multiplied by L⁻ᵀ in place.
 */
final class NativeDistances {
  private static final int BAND = 512;

  private NativeDistances() {}

  static double[] of(double[][] columns, double[] centre, double[][] lower, Workers workers) {
    int size = lower.length;
    double[] squares = new double[columns[0].length];
    try (NativeMatrix inverse = new NativeMatrix(size, size)) {
      for (int j = 0; j < size; j++) {
        inverse.write(j, lower[j], 0, j + 1);
      }
      DoublePointer shared = inverse.pointer();
      if (LAPACKE_dtrtri_work(
              LAPACK_COL_MAJOR, (byte) 'U', (byte) 'N', size, shared, inverse.stride())
          != 0) {
        throw new NoAnswerException("A Cholesky factor has a zero on its diagonal.");
      }
      Span rows = new Span(0, squares.length);
      int bands = 2 * rows.partsOf(2 * BAND);
      workers.forEach(
          bands,
          k -> fill(columns, centre, shared, inverse.stride(), rows.part(k, bands), squares));
    }
    return squares;
  }

  private static void fill(
      double[][] columns,
      double[] centre,
      DoublePointer inverse,
      int stride,
      Span rows,
      double[] squares) {
    int height = rows.length();
    double[] values = new double[height];
    double[] sums = new double[height];
    try (NativeMatrix band = new NativeMatrix(height, columns.length)) {
      for (int j = 0; j < columns.length; j++) {
        System.arraycopy(columns[j], rows.from(), values, 0, height);
        double shift = centre[j];
        for (int i = 0; i < height; i++) {
          values[i] -= shift;
        }
        band.write(j, values, 0, height);
      }
      cblas_dtrmm(
          CblasColMajor,
          CblasRight,
          CblasUpper,
          CblasNoTrans,
          CblasNonUnit,
          height,
          columns.length,
          1,
          inverse,
          stride,
          band.pointer(),
          band.stride());
      for (int j = 0; j < columns.length; j++) {
        band.read(0, j, values, 0, height);
        for (int i = 0; i < height; i++) {
          sums[i] += values[i] * values[i];
        }
      }
    }
    System.arraycopy(sums, 0, squares, rows.from(), height);
  }
}
