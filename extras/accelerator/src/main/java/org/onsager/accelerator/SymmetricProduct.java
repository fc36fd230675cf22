package org.onsager.accelerator;

/**
 * S B from the lower triangle of S. Each entry is read once, for itself and its mirror image and
 * for every column of B, since the time goes in fetching it from memory.
 */
record SymmetricProduct(Kernels kernels, Workers workers) {
  private static final int MAX_PARTS = 16;

  double[][] of(double[][] lower, double[][] right) {
    int size = lower.length;
    int parts = (int) Math.max(1, Math.min(MAX_PARTS, (long) size * size / 2 / MatrixVector.TASK));
    double[][][] sums = new double[parts][][];
    workers.forEach(
        parts,
        k -> sums[k] = band(lower, new Span(cut(k, parts, size), cut(k + 1, parts, size)), right));
    double[][] total = sums[parts - 1];
    for (int k = 0; k < parts - 1; k++) {
      for (int j = 0; j < right.length; j++) {
        kernels.addScaled(1, sums[k][j], total[j], 0, sums[k][j].length);
      }
    }
    return total;
  }

  /** Bands of equal area. */
  private static int cut(int index, int parts, int size) {
    return index == parts ? size : (int) (size * Math.sqrt((double) index / parts)) & -4;
  }

  private double[][] band(double[][] lower, Span rows, double[][] right) {
    double[][] sums = new double[right.length][rows.to()];
    double[][] four = new double[4][];
    double[] dots = new double[Kernels.SUMS];
    int i = rows.from();
    for (; i + 4 <= rows.to(); i += 4) {
      System.arraycopy(lower, i, four, 0, 4);
      for (int j = 0; j < right.length; j++) {
        kernels.mirrorFour(four, right[j], sums[j], i, dots);
        for (int k = 0; k < 4; k++) {
          sums[j][i + k] += dots[k];
          finishRow(four[k], i + k, i, right[j], sums[j]);
        }
      }
    }
    for (; i < rows.to(); i++) {
      for (int j = 0; j < right.length; j++) {
        finishRow(lower[i], i, 0, right[j], sums[j]);
      }
    }
    return sums;
  }

  private static void finishRow(double[] row, int index, int from, double[] x, double[] sum) {
    for (int k = from; k < index; k++) {
      sum[index] += row[k] * x[k];
      sum[k] += row[k] * x[index];
    }
    sum[index] += row[index] * x[index];
  }
}
