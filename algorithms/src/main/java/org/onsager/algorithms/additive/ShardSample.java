package org.onsager.algorithms.additive;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.SplittableRandom;
import org.onsager.algorithms.fit.Samples;
import org.onsager.algorithms.shard.Shard;
import org.onsager.algorithms.shard.Shards;
import org.onsager.core.InvalidInputException;
import org.onsager.core.linear.DenseMatrix;
import org.onsager.core.linear.Vectors;
import org.onsager.scorer.model.Feature;
import org.onsager.scorer.model.Layout;

/**
 * What two passes find of rows in shards: how much is in a held-out fold, and some of the rows.
 *
 * @param rows all of them in their order, or else a random sample and two light rows that hold each
 *     column's extremes, so that knots enclose all values
 */
record ShardSample(Samples rows, boolean isWhole, Portion all, Portion training, Portion held) {
  /**
   * The rows whose random draw lies in an interval.
   *
   * @param weight of those rows together
   */
  record Portion(long seed, double from, double to, double rows, double weight)
      implements Serializable {
    /** They average 1 over the portion's rows, and are 0 in all others. */
    double[] weights(Shard shard) {
      double[] draws = draws(shard, seed);
      return Vectors.of(
          draws.length,
          i -> draws[i] >= from && draws[i] < to ? shard.weights()[i] / weight * rows : 0);
    }
  }

  private static final double HELD_SHARE = 1.0 / AdditiveEstimator.FOLDS;

  /** A shard's columns end with its labels, weights and offsets. */
  private static final int ROLES = 3;

  /**
   * The counts and the weights of all rows and of the held-out ones, and each column's extremes.
   */
  private record Extent(double[] totals, double[] least, double[] most) implements Serializable {
    static Extent of(Shard shard, long seed) {
      double[] draws = draws(shard, seed);
      double[] held = Vectors.of(draws.length, i -> draws[i] < HELD_SHARE ? 1 : 0);
      List<DoubleSummaryStatistics> ends =
          Arrays.stream(columns(shard))
              .map(column -> Arrays.stream(column).summaryStatistics())
              .toList();
      return new Extent(
          new double[] {
            draws.length,
            Vectors.sum(shard.weights()),
            Vectors.sum(held),
            Basis.dot(held, shard.weights())
          },
          ends.stream().mapToDouble(DoubleSummaryStatistics::getMin).toArray(),
          ends.stream().mapToDouble(DoubleSummaryStatistics::getMax).toArray());
    }

    Extent plus(Extent other) {
      return new Extent(
          Vectors.plus(totals, 1, other.totals),
          Vectors.of(least.length, j -> Math.min(least[j], other.least[j])),
          Vectors.of(most.length, j -> Math.max(most[j], other.most[j])));
    }
  }

  /** About so many rows are gathered, unless there are no more. */
  static ShardSample of(Shards shards, Layout.Named layout, int most, long seed) {
    int width = shards.columns();
    Extent extent =
        ShardPass.over(
            shards, 16.0 * width, (shard, context) -> Extent.of(shard, seed), Extent::plus);
    double[] totals = extent.totals();
    if (!Double.isFinite(totals[1])) {
      throw new InvalidInputException("The weights are too large to be summed. Change their unit.");
    }
    double share = most / totals[0];
    // Together the tasks send only the sample, however many they are.
    List<double[][]> parts =
        ShardPass.<ArrayList<double[][]>>over(
            shards,
            1,
            (shard, context) -> {
              double[] draws = draws(shard, seed);
              int[] chosen = Vectors.where(draws.length, i -> draws[i] < share);
              ArrayList<double[][]> part = new ArrayList<>();
              if (chosen.length > 0) {
                part.add(Vectors.selectEach(columns(shard), chosen));
              }
              return part;
            },
            (first, second) -> {
              first.addAll(second);
              return first;
            });
    if (share < 1) {
      parts.add(extremes(extent, layout));
    }
    double[][] columns =
        Vectors.table(
            width + ROLES,
            j -> parts.stream().flatMapToDouble(part -> Arrays.stream(part[j])).toArray());
    return new ShardSample(
        new Samples(
            DenseMatrix.wrapColumns(columns[width].length, Arrays.copyOf(columns, width)),
            columns[width],
            columns[width + 1],
            columns[width + 2]),
        share >= 1,
        new Portion(seed, 0, 1, totals[0], totals[1]),
        new Portion(seed, HELD_SHARE, 1, totals[0] - totals[2], totals[1] - totals[3]),
        new Portion(seed, 0, HELD_SHARE, totals[2], totals[3]));
  }

  /** Two rows, by column. No number of theirs is missing, and both have the least weight. */
  private static double[][] extremes(Extent extent, Layout.Named layout) {
    double[][] columns =
        Vectors.table(
            extent.least().length, j -> new double[] {extent.least()[j], extent.most()[j]});
    int start = 0;
    for (Feature feature : layout.features()) {
      if (feature instanceof Feature.Numeric && feature.marksMissing()) {
        Arrays.fill(columns[start + 1], 0);
      }
      start += feature.names().size();
    }
    Arrays.fill(columns[start + 1], extent.least()[start + 1]);
    return columns;
  }

  private static double[][] columns(Shard shard) {
    int width = shard.features().columns();
    List<double[]> roles = List.of(shard.labels(), shard.weights(), shard.offsets());
    return Vectors.table(
        width + ROLES, j -> j < width ? shard.features().column(j) : roles.get(j - width));
  }

  /**
   * Uniform, and the same in each pass. They rest on a row's place in its shard, since a hash of
   * its own cells would hold out all equal rows together.
   */
  private static double[] draws(Shard shard, long seed) {
    long own = new SplittableRandom(seed).nextLong() + Arrays.hashCode(shard.labels());
    return new SplittableRandom(own).doubles(shard.labels().length).toArray();
  }
}
