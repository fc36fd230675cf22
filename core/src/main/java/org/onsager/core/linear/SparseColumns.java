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
    double sum = 0;
    for (int k = starts[column], end = ends[column]; k < end; k++) {
      sum += values[k] * r[rows[k]];
    }
    return sum;
  }

  /** Adds a multiple of a column to the target. */
  void addTo(int column, double factor, double[] target) {
    for (int k = starts[column], end = ends[column]; k < end; k++) {
      target[rows[k]] += factor * values[k];
    }
  }

  /** Some of the columns, sharing their entries. */
  SparseColumns select(int[] columns) {
    return new SparseColumns(
        Arrays.stream(columns).map(j -> starts[j]).toArray(),
        Arrays.stream(columns).map(j -> ends[j]).toArray(),
        rows,
        values);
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
        sizes[j] += positions[rows[k]] >= 0 ? 1 : 0;
      }
    }
    SparseColumns result = ofSizes(sizes);
    for (int j = 0, next = 0; j < sizes.length; j++) {
      for (int k = starts[j]; k < ends[j]; k++) {
        if (positions[rows[k]] >= 0) {
          result.rows[next] = positions[rows[k]];
          result.values[next++] = values[k];
        }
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
