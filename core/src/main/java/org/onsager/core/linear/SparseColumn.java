package org.onsager.core.linear;

import java.util.Arrays;

/**
 * A column equal to {@code background} in every row, plus {@code values} in the listed rows. The
 * background is how a centred column stays sparse.
 */
record SparseColumn(int[] rows, double[] values, double background) implements Matrix.Entries {
  @Override
  public int count() {
    return rows.length;
  }

  @Override
  public int row(int k) {
    return rows[k];
  }

  @Override
  public double value(int k) {
    return values[k] + background;
  }

  /** The product with r, leaving out the background. */
  double dot(double[] r) {
    double sum = 0;
    for (int k = 0; k < rows.length; k++) {
      sum += values[k] * r[rows[k]];
    }
    return sum;
  }

  /** Adds a multiple of this column to the target, leaving out the background. */
  void addTo(double factor, double[] target) {
    for (int k = 0; k < rows.length; k++) {
      target[rows[k]] += factor * values[k];
    }
  }

  /** The entries in the rows that have a position, renumbered; −1 drops a row. */
  SparseColumn select(int[] positions) {
    int[] keptRows = new int[rows.length];
    double[] keptValues = new double[rows.length];
    int count = 0;
    for (int k = 0; k < rows.length; k++) {
      if (positions[rows[k]] >= 0) {
        keptRows[count] = positions[rows[k]];
        keptValues[count++] = values[k];
      }
    }
    return new SparseColumn(
        Arrays.copyOf(keptRows, count), Arrays.copyOf(keptValues, count), background);
  }

  SparseColumn standardized(double centre, double scale, int length) {
    // Only a full column can have a centre far above its spread, so only it needs direct
    // subtraction.
    return rows.length == length
        ? new SparseColumn(rows, DenseMatrix.standardized(values, centre - background, scale), 0)
        : new SparseColumn(
            rows, DenseMatrix.standardized(values, 0, scale), (background - centre) / scale);
  }
}
