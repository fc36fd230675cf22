package org.onsager.algorithms.fit;

import org.onsager.algorithms.pooled.Moments;
import org.onsager.core.InvalidColumnException;
import org.onsager.core.Numbers;
import org.onsager.core.linear.Matrix;
import org.onsager.core.plugin.Range;

/**
 * A column's weighted mean and standard deviation, with divisor n.
 *
 * @param constant whether all its values are equal up to rounding
 */
public record ColumnMoments(double mean, double deviation, boolean constant) {
  /** Values this close, relative to their size, differ only in their last bits. */
  private static final double RESOLUTION = 1e-15;

  private static final Range POOLED_REACH = Range.closed(1e-100, 1e100);

  /** Pooled moments are sums of plain squares, so the column's range must leave room for them. */
  static ColumnMoments of(Moments rows, int column) {
    double mean = rows.meanFrom(column, 0);
    double reach = rows.maximum(column) - rows.minimum(column);
    if (reach <= RESOLUTION * Math.abs(mean) && Math.abs(mean) < 1e100) {
      return new ColumnMoments(mean, 0, true);
    }
    if (!POOLED_REACH.contains(reach)) {
      throw new InvalidColumnException(
          column,
          "has values that span "
              + Numbers.rounded(reach, 2)
              + ". In a distributed fit that must be "
              + POOLED_REACH
              + "; change its unit.");
    }
    return new ColumnMoments(mean, Math.sqrt(rows.variance(column)), false);
  }

  /** The weights sum to 1. A value that is not finite gives a mean that is not. */
  public static ColumnMoments of(Matrix.Entries column, double[] weights) {
    int count = column.count();
    boolean full = count == weights.length;
    // Differences from one of the values are exact for a column with a large mean.
    double anchor = full ? column.value(0) : column.background();
    double reach = 0;
    double shift = 0;
    for (int k = 0; k < count; k++) {
      double difference = column.value(k) - anchor;
      double distance = Math.abs(difference);
      reach = distance > reach ? distance : reach;
      shift += weights[column.row(k)] * difference;
    }
    if (reach <= RESOLUTION * Math.abs(anchor)) {
      return new ColumnMoments(anchor + shift, 0, true);
    }
    // In units of the reach, squares neither overflow nor underflow.
    double perReach = 1 / Math.max(reach, Double.MIN_NORMAL);
    double variance = 0;
    double elsewhere = 1;
    for (int k = 0; k < count; k++) {
      double centred = (column.value(k) - anchor - shift) * perReach;
      variance += weights[column.row(k)] * centred * centred;
      elsewhere -= weights[column.row(k)];
    }
    if (!full) {
      variance += Math.max(0, elsewhere) * (shift * perReach) * (shift * perReach);
    }
    return new ColumnMoments(anchor + shift, Math.sqrt(variance) / perReach, false);
  }
}
