package org.onsager.accelerator;

import static org.bytedeco.openblas.global.openblas_nolapack.CblasColMajor;
import static org.bytedeco.openblas.global.openblas_nolapack.CblasNoTrans;
import static org.bytedeco.openblas.global.openblas_nolapack.CblasNonUnit;
import static org.bytedeco.openblas.global.openblas_nolapack.CblasRight;
import static org.bytedeco.openblas.global.openblas_nolapack.CblasUpper;
import static org.bytedeco.openblas.global.openblas_nolapack.cblas_dtrmm;

import org.bytedeco.javacpp.DoublePointer;

/**
 * ‖L⁻¹(aᵢ − c)‖² by OpenBLAS: bands of rows go off the heap, and are multiplied by L⁻ᵀ in place.
 */
final class NativeDistances {
  private static final int BAND = 512;

  private NativeDistances() {}

  static double[] of(double[][] columns, double[] centre, double[][] lower, Workers workers) {

    double[] squares = new double[columns[0].length];
    try (NativeMatrix inverse = Lapack.inverse(lower)) {
      DoublePointer shared = inverse.pointer();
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
