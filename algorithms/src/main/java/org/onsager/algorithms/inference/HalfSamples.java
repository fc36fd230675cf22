package org.onsager.algorithms.inference;

import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.function.BinaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.onsager.algorithms.fit.Criterion;
import org.onsager.algorithms.fit.Samples;
import org.onsager.algorithms.risk.Portions;
import org.onsager.algorithms.risk.Splits;
import org.onsager.core.function.JointLoss;
import org.onsager.core.function.Loss;
import org.onsager.core.linear.Matrix;
import org.onsager.core.linear.Vectors;
import org.onsager.core.validation.Resampling;

/**
 * Random halves of the rows, in pairs that complement each other. Each class is halved, the copies
 * of a counted row are dealt one by one, and the rows of a group stay together.
 */
public final class HalfSamples {
  private static final int MAX_DRAWS = 100;

  private final Samples rows;
  private final double[] classes;
  private final Optional<int[]> groups;

  /**
   * Prepares to draw.
   *
   * @param criterion the {@link Loss} or {@link JointLoss}, which says what the classes are
   * @param groups a number for each row
   */
  public HalfSamples(Criterion criterion, Samples given, Optional<int[]> groups) {
    int[] kept = Vectors.support(given.weights());
    this.rows = kept.length == given.rows() ? given : given.selectRows(kept);
    this.classes = criterion.classes(rows).orElseGet(() -> new double[kept.length]);
    this.groups = groups.map(all -> Vectors.select(all, kept));
  }

  /** Whether every class has two rows, or lies in two groups, and so can be in both halves. */
  public boolean canHalve() {
    return Arrays.stream(classes)
        .distinct()
        .allMatch(
            label -> {
              int[] own = Vectors.where(classes.length, i -> classes[i] == label);
              return groups
                  .map(of -> Arrays.stream(own).map(i -> of[i]).distinct().count() >= 2)
                  .orElseGet(() -> Vectors.sum(Vectors.select(rows.counts(), own)) >= 2);
            });
  }

  Matrix features() {
    return rows.features();
  }

  /** Half 2k + 1 has the rows that half 2k lacks. */
  Samples draw(int index, long seed) {
    long pair = new SplittableRandom(seed).longs().skip(index / 2).findFirst().orElseThrow();
    double[] first = groups.map(of -> byGroups(of, pair)).orElseGet(() -> byRows(pair));
    double[] counts = index % 2 == 0 ? first : Vectors.plus(rows.counts(), -1, first);
    return new Samples(
        rows.features(),
        rows.labels(),
        Vectors.of(counts.length, i -> rows.weights()[i] / rows.counts()[i] * counts[i]),
        rows.offsets(),
        Vectors.of(counts.length, i -> Math.max(1, counts[i])),
        rows.responses());
  }

  private double[] byRows(long seed) {
    Portions portions =
        Portions.draw(
            new Resampling.Folds(2),
            classes,
            rows.counts(),
            Arrays.stream(classes).distinct().count() > 1,
            seed);
    // What the second fold trains on is what the first holds out.
    return portions.training(1, rows.rows());
  }

  /**
   * Groups are sorted by their rarest class and dealt in turn, again if a half then lacks a class.
   */
  private double[] byGroups(int[] groupOf, long seed) {
    Map<Double, Long> sizes =
        Arrays.stream(classes)
            .boxed()
            .collect(Collectors.groupingBy(label -> label, Collectors.counting()));
    Comparator<Double> rarity =
        Comparator.<Double>comparingLong(label -> sizes.getOrDefault(label, 0L))
            .thenComparing(Comparator.naturalOrder());
    int[] distinct = Arrays.stream(groupOf).distinct().sorted().toArray();
    int[] places =
        Arrays.stream(groupOf).map(group -> Arrays.binarySearch(distinct, group)).toArray();
    Map<Integer, Double> rarest = new HashMap<>();
    IntStream.range(0, places.length)
        .forEach(i -> rarest.merge(places[i], classes[i], BinaryOperator.minBy(rarity)));
    SplittableRandom random = new SplittableRandom(seed);
    for (int draw = 1; ; draw++) {
      List<Integer> order =
          Arrays.stream(Splits.shuffled(distinct.length, random.nextLong()))
              .boxed()
              .sorted(Comparator.comparing(group -> rarest.getOrDefault(group, 0.0), rarity))
              .toList();
      int[] sides = new int[distinct.length];
      IntStream.range(0, sides.length).forEach(k -> sides[order.get(k)] = k % 2);
      long met =
          IntStream.range(0, places.length)
              .mapToObj(i -> Map.entry(classes[i], sides[places[i]]))
              .distinct()
              .count();
      if (met == 2L * sizes.size() || draw == MAX_DRAWS) {
        return Vectors.of(places.length, i -> sides[places[i]] * rows.counts()[i]);
      }
    }
  }
}
