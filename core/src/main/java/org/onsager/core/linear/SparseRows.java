package org.onsager.core.linear;

import java.util.Arrays;
import java.util.function.Function;
import org.onsager.core.concurrent.Cancellation;

/**
 * Products of compressed columns S that cost the square of each row's length. The rows are gathered
 * a block at a time, which stays in the cache, and so no transpose is ever held.
 */
final class SparseRows {
  private static final int ENTRIES_PER_BLOCK = 1 << 15;

  /** Entries that make a task worth handing to another thread. */
  private static final int ENTRIES_PER_TASK = 1 << 17;

  private static final int MAX_TASKS = 4;

  private final SparseColumns stored;
  private final int rows;
  private final long entries;

  /** A row's entries, from {@code start} up to {@code end}, with ascending columns. */
  private interface Visitor {
    void visit(int row, int[] columns, double[] values, int start, int end);
  }

  SparseRows(SparseColumns stored, int rows) {
    this.stored = stored;
    this.rows = rows;
    this.entries = stored.entries();
  }

  /** SᵀWS. */
  double[][] gram(double[] weights, LinearAlgebra algebra) {
    double[][] gram =
        summed(
            stored.count(),
            algebra,
            sums ->
                (row, columns, values, start, end) -> {
                  for (int a = start; a < end; a++) {
                    addTo(
                        sums[columns[a]], weights[row] * values[a], columns, values, start, a + 1);
                  }
                });
    for (int j = 0; j < gram.length; j++) {
      for (int k = 0; k < j; k++) {
        gram[k][j] = gram[j][k];
      }
    }
    return gram;
  }

  /** Some columns of SᵀWS. */
  double[][] gramColumns(int[] indices, double[] weights, LinearAlgebra algebra) {
    int[] places = new int[stored.count()];
    Arrays.fill(places, -1);
    for (int k = 0; k < indices.length; k++) {
      places[indices[k]] = k;
    }
    double[][] result =
        summed(
            indices.length,
            algebra,
            sums ->
                (row, columns, values, start, end) -> {
                  for (int a = start; a < end; a++) {
                    if (places[columns[a]] >= 0) {
                      addTo(
                          sums[places[columns[a]]],
                          weights[row] * values[a],
                          columns,
                          values,
                          start,
                          end);
                    }
                  }
                });
    // An index may be given twice.
    Arrays.setAll(
        result, k -> places[indices[k]] == k ? result[k] : result[places[indices[k]]].clone());
    return result;
  }

  private static void addTo(
      double[] sum, double factor, int[] columns, double[] values, int start, int end) {
    for (int b = start; b < end; b++) {
      sum[columns[b]] += factor * values[b];
    }
  }

  /** sᵢᵀMsᵢ for each row, with M symmetric. */
  double[] forms(double[][] symmetric, LinearAlgebra algebra) {
    double[] forms = new double[rows];
    int tasks = tasks(0);
    algebra.forEach(
        tasks,
        task ->
            visit(
                task,
                tasks,
                (row, columns, values, start, end) -> {
                  double form = 0;
                  for (int a = start; a < end; a++) {
                    double[] line = symmetric[columns[a]];
                    double sum = line[columns[a]] * values[a] / 2;
                    for (int b = start; b < a; b++) {
                      sum += line[columns[b]] * values[b];
                    }
                    form += values[a] * sum;
                  }
                  forms[row] = 2 * form;
                }));
    return forms;
  }

  /** The number does not depend on the threads, so neither do the sums' last bits. */
  private int tasks(double ownNumbers) {
    return Integer.highestOneBit(
        (int) Math.max(1, Math.min(MAX_TASKS, entries / Math.max(ENTRIES_PER_TASK, ownNumbers))));
  }

  private double[][] summed(int lines, LinearAlgebra algebra, Function<double[][], Visitor> adder) {
    double[][][] sums = new double[tasks((double) lines * stored.count())][lines][stored.count()];
    algebra.forEach(sums.length, task -> visit(task, sums.length, adder.apply(sums[task])));
    for (int task = 1; task < sums.length; task++) {
      for (int k = 0; k < lines; k++) {
        algebra.addScaled(1, sums[task][k], sums[0][k]);
      }
    }
    return sums[0];
  }

  /** One task's share of the rows. */
  private void visit(int task, int tasks, Visitor visitor) {
    int first = (int) ((long) rows * task / tasks);
    int last = (int) ((long) rows * (task + 1) / tasks);
    int[] next = new int[stored.count()];
    Arrays.setAll(next, j -> stored.firstFrom(j, first));
    long wanted = Math.max(ENTRIES_PER_BLOCK, 8L * next.length);
    int height = (int) Math.max(1, Math.min(rows, wanted * rows / Math.max(1, entries)));
    int[] ends = new int[height + 1];
    int[] columns = new int[0];
    double[] values = new double[0];
    for (int from = first; from < last; from += height) {
      Cancellation.check();
      int to = Math.min(last, from + height);
      int size = count(next, from, to, ends);
      if (size > columns.length) {
        columns = new int[size + size / 8];
        values = new double[columns.length];
      }
      for (int j = 0; j < next.length; j++) {
        next[j] = gather(j, next[j], from, to, ends, columns, values);
      }
      for (int row = from, start = 0; row < to; start = ends[row++ - from]) {
        visitor.visit(row, columns, values, start, ends[row - from]);
      }
    }
  }

  /** Sets where each row of a block will start, and returns the block's entries. */
  private int count(int[] next, int from, int to, int[] starts) {
    Arrays.fill(starts, 0);
    int[] index = stored.rows();
    for (int j = 0; j < next.length; j++) {
      for (int k = next[j], end = stored.ends()[j]; k < end && index[k] < to; k++) {
        starts[index[k] - from + 1]++;
      }
    }
    for (int i = 1; i < starts.length; i++) {
      starts[i] += starts[i - 1];
    }
    return starts[starts.length - 1];
  }

  /** Appends a column's entries to their rows, and returns its first entry past the block. */
  private int gather(
      int column, int start, int from, int to, int[] ends, int[] columns, double[] values) {
    int[] index = stored.rows();
    double[] source = stored.values();
    int k = start;
    for (int end = stored.ends()[column]; k < end && index[k] < to; k++) {
      int place = ends[index[k] - from]++;
      columns[place] = column;
      values[place] = source[k];
    }
    return k;
  }
}
