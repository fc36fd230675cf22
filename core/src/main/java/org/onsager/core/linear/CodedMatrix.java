package org.onsager.core.linear;

/**
 * The matrix whose row is the product of the rows of one or two coded columns. A vector to multiply
 * is then a table of cells, with the last column's changing fastest, and Aᵀr is a histogram. That
 * of the weights on two columns is their block of the Gram matrix.
 */
public final class CodedMatrix implements Operator {
  /** The first interpolates if either does. A single column is both. */
  private final CodedColumn first;

  private final CodedColumn second;
  private final int firstStride;

  /** 0 for a single column. */
  private final int secondStride;

  private final int cells;

  /** Of one column. */
  public CodedMatrix(CodedColumn only) {
    this.first = only;
    this.second = only;
    this.firstStride = 1;
    this.secondStride = 0;
    this.cells = only.cells();
  }

  /** Of the product of two. */
  public CodedMatrix(CodedColumn slow, CodedColumn fast) {
    boolean swap = !slow.interpolates();
    this.first = swap ? fast : slow;
    this.second = swap ? slow : fast;
    this.firstStride = swap ? 1 : fast.cells();
    this.secondStride = swap ? fast.cells() : 1;
    this.cells = Math.multiplyExact(slow.cells(), fast.cells());
  }

  /** The product of two matrices of one column each. */
  public CodedMatrix cross(CodedMatrix fast) {
    return new CodedMatrix(first, fast.first);
  }

  @Override
  public int rows() {
    return first.codes().length;
  }

  @Override
  public int columns() {
    return cells;
  }

  @Override
  public double[] times(double[] table, LinearAlgebra algebra) {
    double[] values = new double[rows()];
    addTimes(table, values, 0, values.length);
    return values;
  }

  /** Adds the table's value in each of these rows to its place in the result. */
  public void addTimes(double[] table, double[] result, int from, int to) {
    if (!first.interpolates()) {
      addCells(table, result, from, to);
    } else if (secondStride > 0 && second.interpolates()) {
      addBilinear(table, result, from, to);
    } else {
      addLinear(table, result, from, to);
    }
  }

  private int cell(int row) {
    return first.codes()[row] * firstStride + second.codes()[row] * secondStride;
  }

  private void addCells(double[] table, double[] result, int from, int to) {
    char[] codes = first.codes();
    if (secondStride == 0) {
      for (int i = from; i < to; i++) {
        result[i] += table[codes[i]];
      }
    } else {
      for (int i = from; i < to; i++) {
        result[i] += table[cell(i)];
      }
    }
  }

  private void addLinear(double[] table, double[] result, int from, int to) {
    float[] along = first.fractions();
    for (int i = from; i < to; i++) {
      result[i] += between(table, cell(i), along[i]);
    }
  }

  private void addBilinear(double[] table, double[] result, int from, int to) {
    float[] along = first.fractions();
    float[] across = second.fractions();
    for (int i = from; i < to; i++) {
      int cell = cell(i);
      double near = between(table, cell, along[i]);
      result[i] += near + across[i] * (between(table, cell + secondStride, along[i]) - near);
    }
  }

  private double between(double[] table, int cell, double fraction) {
    return table[cell] + fraction * (table[cell + firstStride] - table[cell]);
  }

  @Override
  public double[] transposeTimes(double[] values, LinearAlgebra algebra) {
    double[] sums = new double[cells];
    // Short calls let the compiler replace the loops early.
    for (int from = 0; from < values.length; from += 1 << 10) {
      int to = Math.min(values.length, from + (1 << 10));
      if (!first.interpolates()) {
        sumCells(values, sums, from, to);
      } else if (secondStride > 0 && second.interpolates()) {
        sumBilinear(values, sums, from, to);
      } else {
        sumLinear(values, sums, from, to);
      }
    }
    return sums;
  }

  private void sumCells(double[] values, double[] sums, int from, int to) {
    char[] codes = first.codes();
    if (secondStride == 0) {
      for (int i = from; i < to; i++) {
        sums[codes[i]] += values[i];
      }
    } else {
      for (int i = from; i < to; i++) {
        sums[cell(i)] += values[i];
      }
    }
  }

  private void sumLinear(double[] values, double[] sums, int from, int to) {
    float[] along = first.fractions();
    for (int i = from; i < to; i++) {
      share(values[i], sums, cell(i), along[i]);
    }
  }

  private void sumBilinear(double[] values, double[] sums, int from, int to) {
    float[] along = first.fractions();
    float[] across = second.fractions();
    for (int i = from; i < to; i++) {
      int cell = cell(i);
      double far = across[i] * values[i];
      share(values[i] - far, sums, cell, along[i]);
      share(far, sums, cell + secondStride, along[i]);
    }
  }

  private void share(double value, double[] sums, int cell, double fraction) {
    double next = fraction * value;
    sums[cell] += value - next;
    sums[cell + firstStride] += next;
  }

  /**
   * The usual sum of the squares of a row: 1, times 2/3 for each column whose rows lie evenly
   * between its cells.
   */
  public double purity() {
    return (first.interpolates() ? 2.0 / 3 : 1)
        * (secondStride > 0 && second.interpolates() ? 2.0 / 3 : 1);
  }
}
