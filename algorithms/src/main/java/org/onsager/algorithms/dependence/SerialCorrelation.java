package org.onsager.algorithms.dependence;

import java.util.Arrays;
import java.util.OptionalDouble;
import java.util.stream.IntStream;
import org.onsager.algorithms.risk.Splits;
import org.onsager.core.linear.Vectors;

/** Tells whether residuals that are neighbours in time go together. */
public final class SerialCorrelation {
  /**
   * It is the share of the residual variance that drifts, and a smaller one hardly moves a risk.
   */
  private static final double MATERIAL = 0.1;

  /** Chance passes so many standard errors once in a thousand times. */
  private static final double SIGNIFICANT = 3.1;

  private SerialCorrelation() {}

  /**
   * The correlation of neighbours, if it is both material and significant. Its standard error is
   * taken from the products themselves, so that unequal variances raise no false alarm.
   *
   * @param times NaN for a row that is to be left out
   */
  public static OptionalDouble of(double[] times, double[] residuals) {
    // Rows of one time are shuffled, since a file may be sorted by its labels.
    int[] shuffled = Splits.shuffled(times.length, 0);
    int[] ranks = ranks(times);
    double[] series =
        IntStream.range(0, times.length)
            .filter(k -> !Double.isNaN(times[shuffled[k]]))
            .mapToLong(k -> (long) ranks[shuffled[k]] << Integer.SIZE | k)
            .sorted()
            .mapToDouble(place -> residuals[shuffled[(int) place]])
            .toArray();
    double mean = Vectors.sum(series) / series.length;
    double products = 0;
    double productSquares = 0;
    double squares = 0;
    for (int k = 1; k < series.length; k++) {
      double product = (series[k] - mean) * (series[k - 1] - mean);
      products += product;
      productSquares += product * product;
      squares += (series[k] - mean) * (series[k] - mean);
    }
    return products > MATERIAL * squares && products > SIGNIFICANT * Math.sqrt(productSquares)
        ? OptionalDouble.of(products / squares)
        : OptionalDouble.empty();
  }

  /** The rank of each time among the different ones, from 0. An unknown time is the first. */
  public static int[] ranks(double[] times) {
    double[] distinct = Vectors.distinct(times);
    return Arrays.stream(times)
        .mapToInt(time -> Double.isNaN(time) ? 0 : Arrays.binarySearch(distinct, time + 0.0))
        .toArray();
  }
}
