package org.onsager.accelerator;

/**
 * Aᵀx and Aᵀy in one pass over columns too long for any cache. The tasks share out the rows, so
 * that few columns still keep every thread busy, and x and y are fetched once.
 */
record TallCross(Kernels kernels, Workers workers) {
  /** The fewest rows for which this pays. */
  static final int ROWS = 1 << 15;

  private static final int BLOCK = 1 << 13;

  double[][] of(double[][] columns, double[] x, double[] y) {
    Span rows = new Span(0, x.length);
    int parts = rows.partsOf(BLOCK);
    double[][][] sums = new double[parts][][];
    workers.forEach(parts, k -> sums[k] = block(columns, x, y, rows.part(k, parts)));
    for (int k = 1; k < parts; k++) {
      kernels.addScaled(1, sums[k][0], sums[0][0], 0, columns.length);
      kernels.addScaled(1, sums[k][1], sums[0][1], 0, columns.length);
    }
    return sums[0];
  }

  private double[][] block(double[][] columns, double[] x, double[] y, Span rows) {
    double[][] result = new double[2][columns.length];
    double[][] four = new double[4][];
    double[] sums = new double[Kernels.SUMS];
    for (int j = 0; j < columns.length; j += 4) {
      int count = Math.min(4, columns.length - j);
      for (int k = 0; k < 4; k++) {
        four[k] = columns[j + Math.min(k, count - 1)];
      }
      kernels.dotFourByTwo(four, x, y, rows.from(), rows.to(), sums);
      System.arraycopy(sums, 0, result[0], j, count);
      System.arraycopy(sums, 4, result[1], j, count);
    }
    return result;
  }
}
