package org.onsager.accelerator;

/**
 * One side of a {@link Product}: a matrix with a row for each entry of the result's side, and a
 * column for each term of the sum.
 *
 * @param transposed whether the arrays are this matrix's rows, and not its columns
 */
record Factor(double[][] arrays, int size, boolean transposed) {
  static Factor of(double[][] columns) {
    return new Factor(columns, columns[0].length, false);
  }

  static Factor transposeOf(double[][] columns) {
    return new Factor(columns, columns.length, true);
  }

  double get(int entry, int term) {
    return transposed ? arrays[entry][term] : arrays[term][entry];
  }
}
