package org.onsager.app.fitreport;

import org.onsager.core.linear.Matrix;
import org.onsager.core.linear.Vectors;

/** Columns' standard deviations, which make coefficients in different units comparable. */
public final class Deviations {
  /** Values this close, relative to their size, differ only in their last bits. */
  private static final double RESOLUTION = 1e-15;

  private Deviations() {}

  /** Weighted, with divisor n, and exactly 0 for a constant column. */
  public static double[] of(Matrix matrix, double[] weights) {
    double[] shares = Vectors.scaled(1 / Vectors.sum(weights), weights);
    return Vectors.of(matrix.columns(), j -> of(matrix.entries(j), shares));
  }

  private static double of(Matrix.Entries column, double[] shares) {
    int count = column.count();
    boolean full = count == shares.length;
    double anchor = full ? column.value(0) : column.background();
    // One more entry stands for all the rows that a sparse column does not store.
    double[] values = Vectors.of(count + 1, k -> k < count ? column.value(k) - anchor : 0);
    double[] weights = Vectors.of(count + 1, k -> k < count ? shares[column.row(k)] : 0);
    weights[count] = full ? 0 : Math.max(0, 1 - Vectors.sum(weights));
    double reach = Vectors.largest(values);
    if (reach <= RESOLUTION * Math.abs(anchor)) {
      return 0;
    }
    double mean = Vectors.sum(Vectors.product(values, weights));
    return reach * Vectors.norm(Vectors.of(count + 1, k -> (values[k] - mean) / reach), weights);
  }
}
