package org.onsager.core.linear;

import java.util.Arrays;
import org.onsager.core.InvalidInputException;

/** Collects the entries of a {@link SparseMatrix}, in any order. Indices start at 0. */
public final class SparseBuilder {
  private int[] rows = new int[16];
  private int[] columns = new int[16];
  private double[] values = new double[16];
  private int count;

  SparseBuilder() {}

  /** Records one entry. Zeros are left out. */
  public SparseBuilder add(int row, int column, double value) {
    if (value != 0) {
      if (count == rows.length) {
        int capacity = count + count / 2;
        rows = Arrays.copyOf(rows, capacity);
        columns = Arrays.copyOf(columns, capacity);
        values = Arrays.copyOf(values, capacity);
      }
      rows[count] = row;
      columns[count] = column;
      values[count++] = value;
    }
    return this;
  }

  /** The matrix of that shape. An entry outside it, or given twice, is an error. */
  public SparseMatrix build(int rowCount, int columnCount) {
    int[] sizes = new int[columnCount];
    for (int k = 0; k < count; k++) {
      if (rows[k] < 0 || rows[k] >= rowCount || columns[k] < 0 || columns[k] >= columnCount) {
        throw InvalidInputException.of(
            "%s lies outside a %s × %s matrix.", name(k), rowCount, columnCount);
      }
      sizes[columns[k]]++;
    }
    SparseColumns result = SparseColumns.ofSizes(sizes);
    int[] next = result.starts().clone();
    for (int k : entriesByRow(rowCount)) {
      int position = next[columns[k]]++;
      if (position > result.starts()[columns[k]] && result.rows()[position - 1] == rows[k]) {
        throw InvalidInputException.of("%s is given twice.", name(k));
      }
      result.rows()[position] = rows[k];
      result.values()[position] = values[k];
    }
    return new SparseMatrix(rowCount, result, new double[columnCount]);
  }

  /** A counting sort. */
  private int[] entriesByRow(int rowCount) {
    int[] starts = new int[rowCount + 1];
    for (int k = 0; k < count; k++) {
      starts[rows[k] + 1]++;
    }
    for (int i = 0; i < rowCount; i++) {
      starts[i + 1] += starts[i];
    }
    int[] order = new int[count];
    for (int k = 0; k < count; k++) {
      order[starts[rows[k]]++] = k;
    }
    return order;
  }

  private String name(int k) {
    return "The entry (" + rows[k] + ", " + columns[k] + ")";
  }
}
