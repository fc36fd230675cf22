package org.onsager.core.numerics;

import java.util.Arrays;
import java.util.function.IntFunction;
import org.onsager.core.linear.LinearAlgebra;
import org.onsager.core.linear.Matrix;
import org.onsager.core.linear.Vectors;

/**
 * A column's weighted mean and standard deviation, with divisor n.
 *
 * @param constant whether all its values are equal up to rounding
 */
public record ColumnMoments(double mean, double deviation, boolean constant) {
  /** Values this close, relative to their size, differ only in their last bits. */
  public static final double RESOLUTION = 1e-15;

  /** Those of every column, for weights that sum to 1. */
  public static ColumnMoments[] of(Matrix matrix, double[] weights, LinearAlgebra algebra) {
    ColumnMoments[] moments = new ColumnMoments[matrix.columns()];
    IntFunction<Matrix.Tally> tallies = matrix.tallies(weights, algebra);
    algebra.forEach(
        moments.length,
        j -> {
          Matrix.Tally tally = tallies.apply(j);
          moments[j] = of(tally.entries(), tally.weights());
        });
    return moments;
  }

  /** The deviation of every column, for weights in any unit. */
  public static double[] deviations(Matrix matrix, double[] weights) {
    double[] shares = Vectors.scaled(1 / Vectors.sum(weights), weights);
    return Arrays.stream(of(matrix, shares, LinearAlgebra.portable()))
        .mapToDouble(ColumnMoments::deviation)
        .toArray();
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
