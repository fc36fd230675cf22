package org.onsager.scorer.row;

import java.util.Arrays;

/** The entries of one row of a matrix, in reused arrays. */
public final class SparseRow implements Encoding.Sink {
  private int[] columns = new int[16];
  private double[] values = new double[16];
  private int size;

  public void clear() {
    size = 0;
  }

  @Override
  public void add(int column, double value) {
    if (size == columns.length) {
      columns = Arrays.copyOf(columns, 2 * size);
      values = Arrays.copyOf(values, 2 * size);
    }
    columns[size] = column;
    values[size++] = value;
  }

  public int size() {
    return size;
  }

  public int column(int k) {
    return columns[k];
  }

  public double value(int k) {
    return values[k];
  }

  /** Writes the whole row, zeros included, and returns that array. */
  public double[] writeTo(double[] row) {
    Arrays.fill(row, 0);
    for (int k = 0; k < size; k++) {
      row[columns[k]] = values[k];
    }
    return row;
  }

  public double dot(double[] coefficients) {
    double sum = 0;
    for (int k = 0; k < size; k++) {
      sum += values[k] * coefficients[columns[k]];
    }
    return sum;
  }
}
