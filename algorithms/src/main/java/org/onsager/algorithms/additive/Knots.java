package org.onsager.algorithms.additive;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.DoublePredicate;
import java.util.stream.DoubleStream;
import org.onsager.core.linear.Vectors;

/** Places the knots of a curve where the rows are, at round numbers. */
final class Knots {
  /** So many rows place a knot well enough. */
  private static final int SAMPLE = 1 << 15;

  private Knots() {}

  /** At most so many, which enclose the values that are not NaN. Few values each have their own. */
  static double[] of(double[] values, int count) {
    double[] sorted = sample(values);
    double[] distinct = Vectors.distinct(sorted);
    if (distinct.length <= count) {
      return distinct;
    }
    // A value that many rows share needs only one knot, and leaves the others to the rest.
    double[] masses = new double[distinct.length];
    for (int i = 0, k = 0; i < sorted.length; i++) {
      k += sorted[i] > distinct[k] ? 1 : 0;
      masses[k]++;
    }
    double most = sorted.length;
    for (int turn = 0; turn < 20; turn++) {
      double cap = most;
      most = Arrays.stream(masses).map(mass -> Math.min(mass, cap)).sum() / count;
    }
    double[] quantiles = new double[count];
    double passed = Math.min(masses[0], most);
    for (int k = 0, at = 0; k < count; k++) {
      // The tails get more than their share, since the rows there lie far apart.
      double share = (1 - Math.cos(Math.PI * k / (count - 1))) / 2;
      while (at + 1 < distinct.length && (passed < share * most * count || k == count - 1)) {
        passed += Math.min(masses[++at], most);
      }
      quantiles[k] = distinct[at];
    }
    return rounded(
        Vectors.distinct(quantiles),
        at -> masses[Arrays.binarySearch(distinct, at)] > sorted.length / (double) count);
  }

  /** Sorted, with the least and the greatest among them. */
  private static double[] sample(double[] values) {
    DoubleSummaryStatistics ends =
        Arrays.stream(values).filter(Double::isFinite).summaryStatistics();
    SplittableRandom random = new SplittableRandom(0);
    double share = (double) SAMPLE / (double) ends.getCount();
    DoubleStream some =
        Arrays.stream(values)
            .filter(value -> Double.isFinite(value) && random.nextDouble() < share);
    return (share >= 1
            ? some
            : DoubleStream.concat(some, DoubleStream.of(ends.getMin(), ends.getMax())))
        .map(value -> value + 0.0)
        .sorted()
        .toArray();
  }

  /** Each may move a third of the way to its neighbours, and an end only outwards. */
  private static double[] rounded(double[] knots, DoublePredicate fixed) {
    int last = knots.length - 1;
    return Vectors.of(
        knots.length,
        k -> {
          double below = k == last ? 0 : k == 0 ? knots[1] - knots[0] : knots[k] - knots[k - 1];
          double above = k == 0 ? 0 : k == last ? knots[k] - knots[k - 1] : knots[k + 1] - knots[k];
          return fixed.test(knots[k])
              ? knots[k]
              : roundest(knots[k] - below / 3, knots[k] + above / 3);
        });
  }

  /** The number of fewest digits in an interval, where a last 5 counts as less than a digit. */
  private static double roundest(double low, double high) {
    BigDecimal start = BigDecimal.valueOf(low);
    for (int scale = -2 - (int) Math.log10(Math.max(Math.abs(low), Math.abs(high))); ; scale++) {
      for (BigDecimal unit : List.of(BigDecimal.valueOf(5, scale), BigDecimal.valueOf(1, scale))) {
        double next = start.divide(unit, 0, RoundingMode.CEILING).multiply(unit).doubleValue();
        if (next <= high) {
          return next;
        }
      }
    }
  }

  /** At most so many of these, evenly spread, with both ends. */
  static double[] thinned(double[] knots, int count) {
    return knots.length <= count
        ? knots
        : Vectors.of(count, k -> knots[(int) Math.round(k * (knots.length - 1.0) / (count - 1))]);
  }

  /** At most so many of these, evenly spread between the ends. */
  static double[] inner(double[] edges, int count) {
    return edges.length <= count
        ? edges
        : Vectors.of(count, k -> edges[(k + 1) * edges.length / (count + 1)]);
  }
}
