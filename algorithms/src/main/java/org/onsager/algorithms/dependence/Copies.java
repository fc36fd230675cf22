package org.onsager.algorithms.dependence;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.onsager.core.linear.Matrix;
import org.onsager.core.linear.Vectors;

/**
 * Finds rows whose inputs were copied. Discrete inputs repeat by chance, and do no harm. But then
 * many more pairs agree in half of the inputs and differ in the rest, which copies never do.
 */
public final class Copies {
  /** Where fewer rows of each class have a twin, the risk hardly moves. */
  private static final double MIN_SHARE = 0.02;

  /** Fewer different rows than this are the cells of a table. */
  private static final int MIN_DISTINCT = 20;

  /** Copies are so many times the pairs that come close. */
  private static final double EXCESS = 3;

  /**
   * Where equal labels are the evidence, both they and equal inputs are this unlikely by chance.
   */
  private static final double RARE = 0.03;

  private Copies() {}

  /**
   * The rows in classes of equal inputs, if chance does not explain them.
   *
   * @param inputs the columns of each input
   * @param counts how many rows each stands for, or 0
   * @param classes each row's, or one for all
   */
  public static Optional<Partition> find(
      Matrix features,
      List<int[]> inputs,
      double[] offsets,
      double[] labels,
      double[] counts,
      Partition classes) {
    long[][] halves = new long[2][counts.length];
    Arrays.setAll(halves[inputs.size() % 2], i -> hash(offsets[i], -1));
    // Rows that their numbers tell apart are no copies, whatever their categories, which cost more.
    hash(features, inputs, true, halves);
    if (inputs.stream().anyMatch(columns -> columns.length > 1)) {
      if (!matter(equalRows(halves), counts, classes)) {
        return Optional.empty();
      }
      hash(features, inputs, false, halves);
    }
    Partition equal = equalRows(halves);
    if (equal.size() < MIN_DISTINCT || !matter(equal, counts, classes)) {
      return Optional.empty();
    }
    double total = Vectors.sum(counts);
    double possible = total * (total - 1) / 2;
    double pairs = equal.pairs(counts);
    Partition even = Partition.of(halves[0]);
    Partition odd = Partition.of(halves[1]);
    double first = even.pairs(counts);
    double second = odd.pairs(counts);
    // Pairs that agree in the more telling half alone, and the odds that the other half agrees too.
    double near = Math.min(first, second) - pairs + 1;
    double odds = Math.max(first, second) / (possible - Math.max(first, second));
    // One large class can outweigh all the near pairs, so classes are counted too.
    long twinned = Arrays.stream(equal.totals(counts)).filter(size -> size > 1).count();
    int close = equal.size() - Math.max(even.size(), odd.size());
    if (pairs > EXCESS * near * Math.max(1, odds) && twinned > EXCESS * close) {
      return Optional.of(equal);
    }
    Partition sameLabel = Partition.of(labels);
    double whole = equal.and(sameLabel).pairs(counts);
    boolean labelsAgree =
        (inputs.size() == 1 || near * odds < RARE * pairs)
            && sameLabel.pairs(counts) < RARE * possible
            && whole > EXCESS * (pairs - whole + 1);
    return labelsAgree ? Optional.of(equal) : Optional.empty();
  }

  private static Partition equalRows(long[][] halves) {
    long[] all = new long[halves[0].length];
    Arrays.setAll(all, i -> halves[0][i] + halves[1][i]);
    return Partition.of(all);
  }

  /** Adds the inputs of a single column, or the others, to the halves by turns. */
  private static void hash(Matrix features, List<int[]> inputs, boolean single, long[][] halves) {
    for (int k = 0; k < inputs.size(); k++) {
      if ((inputs.get(k).length == 1) == single) {
        for (int column : inputs.get(k)) {
          hash(features.entries(column), column, halves[k % 2]);
        }
      }
    }
  }

  /** Adds a column to each row's hash. The background adds nothing, so sparse stays cheap. */
  private static void hash(Matrix.Entries entries, int column, long[] hashes) {
    long background = hash(entries.background(), column);
    for (int k = 0; k < entries.count(); k++) {
      hashes[entries.row(k)] += hash(entries.value(k), column) - background;
    }
  }

  private static long hash(double value, int column) {
    return Partition.mix(Double.doubleToRawLongBits(value + 0.0) + column * 0xD1B54A32D192ED03L);
  }

  private static boolean matter(Partition equal, double[] counts, Partition classes) {
    double[] sizes = equal.totals(counts);
    double[] twinned =
        classes.totals(Vectors.of(counts.length, i -> sizes[equal.codes()[i]] > 1 ? counts[i] : 0));
    double[] totals = classes.totals(counts);
    return IntStream.range(0, totals.length)
        .anyMatch(k -> twinned[k] > Math.max(2, MIN_SHARE * totals[k]));
  }
}
