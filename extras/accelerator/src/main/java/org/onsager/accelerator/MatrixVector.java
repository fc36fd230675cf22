package org.onsager.accelerator;

import java.util.Arrays;
import org.onsager.core.linear.Vectors;

/** A x and Aᵀ r, four columns to a pass. */
record MatrixVector(Kernels kernels, Workers workers) {
  /** Entries that make a task long enough to repay waking a thread. */
  static final int TASK = 1 << 17;

  /** Above this many rows the tasks share out the rows; below, the columns. */
  static final int TALL = 4096;

  private static final int MAX_PARTIAL_SUMS = 8;

  void times(double[][] columns, double[] x, double[] result) {
    Arrays.fill(result, 0);
    int[] used = Vectors.support(x);
    int count = used.length;
    Span terms = new Span(0, count);
    Span rows = new Span(0, count == 0 ? 0 : columns[used[0]].length);
    int tasks = tasks(rows.length(), count);
    if (tasks == 1) {
      add(columns, x, used, terms, rows, result);
    } else if (rows.length() > TALL) {
      int parts = 2 * rows.partsOf(TALL);
      workers.forEach(parts, k -> add(columns, x, used, terms, rows.part(k, parts), result));
    } else {
      int parts = Math.min(tasks, MAX_PARTIAL_SUMS) & -2;
      double[][] sums = new double[parts][rows.length()];
      workers.forEach(parts, k -> add(columns, x, used, terms.part(k, parts), rows, sums[k]));
      for (double[] sum : sums) {
        kernels.addScaled(1, sum, result, 0, sum.length);
      }
    }
  }

  private void add(
      double[][] columns, double[] x, int[] used, Span terms, Span rows, double[] sum) {
    double[][] four = new double[4][];
    double[] factors = new double[4];
    int t = terms.from();
    for (; t + 4 <= terms.to(); t += 4) {
      for (int k = 0; k < 4; k++) {
        four[k] = columns[used[t + k]];
        factors[k] = x[used[t + k]];
      }
      kernels.addFour(four, factors, sum, rows.from(), rows.to());
    }
    for (; t < terms.to(); t++) {
      kernels.addScaled(x[used[t]], columns[used[t]], sum, rows.from(), rows.to());
    }
  }

  void transposeTimes(double[][] columns, double[] r, double[] result) {
    if (columns.length == 1) {
      result[0] = kernels.dot(columns[0], r, columns[0].length);
      return;
    }
    Span all = new Span(0, columns.length);
    int parts = Math.min(tasks(r.length, columns.length), all.partsOf(8));
    workers.forEach(parts, k -> dots(columns, all.part(k, parts), r, result));
  }

  private void dots(double[][] columns, Span span, double[] r, double[] result) {
    double[][] four = new double[4][];
    double[] sums = new double[Kernels.SUMS];
    for (int j = span.from(); j < span.to(); j += 4) {
      int count = Math.min(4, span.to() - j);
      for (int k = 0; k < 4; k++) {
        four[k] = columns[j + Math.min(k, count - 1)];
      }
      kernels.dotFour(four, r, sums);
      System.arraycopy(sums, 0, result, j, count);
    }
  }

  private static int tasks(int rows, int columns) {
    return (int) Math.max(1, (long) rows * columns / TASK);
  }
}
