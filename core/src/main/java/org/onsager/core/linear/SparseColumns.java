package org.onsager.core.linear;

import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * Compressed columns. Column j has the entries from {@code starts[j]} up to {@code ends[j]}, with
 * ascending rows. They lie side by side in two arrays, so that a pass streams through memory.
 */
record SparseColumns(int[] starts, int[] ends, int[] rows, double[] values) {
  /** Room for columns of these sizes, to be filled in. */
  static SparseColumns ofSizes(int[] sizes) {
    int[] starts = new int[sizes.length];
    int[] ends = new int[sizes.length];
    int total = 0;
    for (int j = 0; j < sizes.length; j++) {
      starts[j] = total;
      total = Math.addExact(total, sizes[j]);
      ends[j] = total;
    }
    return new SparseColumns(starts, ends, new int[total], new double[total]);
  }

  int count() {
    return starts.length;
  }

  int size(int column) {
    return ends[column] - starts[column];
  }

  int[] sizes() {
    return IntStream.range(0, count()).map(this::size).toArray();
  }

  double dot(int column, double[] r) {
    return dot(starts[column], ends[column], r);
  }

  /** Over the entries from {@code start} up to {@code end}. */
  double dot(int start, int end, double[] r) {
    // Two sums, since each addition waits for the last.
    double even = 0;
    double odd = 0;
    int k = start;
    for (; k + 1 < end; k += 2) {
      even += values[k] * r[rows[k]];
      odd += values[k + 1] * r[rows[k + 1]];
    }
    return k < end ? even + odd + values[k] * r[rows[k]] : even + odd;
  }

  /** Adds a multiple of a column to the target. */
  void addTo(int column, double factor, double[] target) {
    addTo(starts[column], ends[column], factor, target);
  }

  void addTo(int start, int end, double factor, double[] target) {
    for (int k = start; k < end; k++) {
      target[rows[k]] += factor * values[k];
    }
  }

  /** A column's first entry in this row or a later one, or else its end. */
  int firstFrom(int column, int row) {
    int found = Arrays.binarySearch(rows, starts[column], ends[column], row);
    return found < 0 ? -found - 1 : found;
  }

  long entries() {
    long entries = 0;
    for (int j = 0; j < starts.length; j++) {
      entries += size(j);
    }
    return entries;
  }

  /** Some of the columns, sharing their entries. */
  SparseColumns select(int[] columns) {
    return new SparseColumns(
        Vectors.select(starts, columns), Vectors.select(ends, columns), rows, values);
  }

  SparseColumns withEmptyColumn() {
    return new SparseColumns(
        Arrays.copyOf(starts, count() + 1), Arrays.copyOf(ends, count() + 1), rows, values);
  }

  /** A copy of the entries in the rows that have a position, renumbered; −1 drops a row. */
  SparseColumns selectRows(int[] positions) {
    int[] sizes = new int[count()];
    for (int j = 0; j < sizes.length; j++) {
      for (int k = starts[j]; k < ends[j]; k++) {
        sizes[j] += ~positions[rows[k]] >>> 31;
      }
    }
    SparseColumns result = ofSizes(sizes);
    for (int j = 0; j < sizes.length; j++) {
      // Each entry is written, and a dropped one written over, which spares a branch that cannot be
      // foreseen.
      for (int k = starts[j], next = result.starts[j], end = result.ends[j]; next < end; k++) {
        int position = positions[rows[k]];
        result.rows[next] = position;
        result.values[next] = values[k];
        next += ~position >>> 31;
      }
    }
    return result;
  }

  /** A copy in which each stored value v of column j is (v − centreⱼ)/scaleⱼ. */
  SparseColumns standardized(double[] centres, double[] scales) {
    SparseColumns result = ofSizes(sizes());
    for (int j = 0, next = 0; j < count(); j++) {
      for (int k = starts[j]; k < ends[j]; k++) {
        result.rows[next] = rows[k];
        result.values[next++] = (values[k] - centres[j]) / scales[j];
      }
    }
    return result;
  }
}
