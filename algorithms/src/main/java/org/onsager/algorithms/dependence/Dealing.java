package org.onsager.algorithms.dependence;

import java.util.Arrays;
import java.util.Comparator;
import java.util.stream.IntStream;
import org.onsager.algorithms.risk.Splits;
import org.onsager.core.linear.Vectors;
import org.onsager.core.validation.Resampling;

/**
 * Deals dependent rows into folds: whole groups, or the later times.
 *
 * @param codes for each row its group, or the rank of its time, from 0. Two of them have rows
 * @param counts how many rows each stands for, or 0
 * @param classes each row's, or one for all; the groups of each are spread over the folds
 */
public record Dealing(int[] codes, boolean timed, double[] counts, Partition classes) {
  /**
   * The share of the rows that is only trained on, lest the first fits be far worse than the last.
   */
  private static final double FIRST_SHARE = 0.5;

  /** So many folds of about equal size, or fewer if there are few groups or times. */
  public Resampling folds(int count, long seed) {
    return timed ? periods(FIRST_SHARE, count) : byRow(deal(Vectors.filled(count, 1), seed), false);
  }

  /** One split, which holds out about this share of the rows. */
  public Resampling holdout(double share, long seed) {
    return timed ? periods(1 - share, 1) : byRow(deal(new double[] {1 - share, share}, seed), true);
  }

  /** Whether each of so many folds would be trained on two classes, or in time on every one. */
  public boolean showsEachClass(int count) {
    int[] folds = ((Resampling.Groups) folds(count, 0)).ofRows();
    int all = Vectors.support(classes.totals(counts)).length;
    return IntStream.range(timed ? 1 : 0, timed ? 2 : count)
        .mapToObj(
            fold ->
                Vectors.of(
                    folds.length,
                    i -> (timed ? folds[i] < fold : folds[i] != fold) ? counts[i] : 0))
        .allMatch(
            trained ->
                Vectors.support(classes.totals(trained)).length
                    >= (timed ? all : Math.min(all, 2)));
  }

  /** The rows of each code. */
  private double[] sizes() {
    return Partition.ofCodes(codes).totals(counts);
  }

  /** The codes that have rows, in ascending order. */
  public int[] present() {
    return Vectors.support(sizes());
  }

  /**
   * The part of each group. A group counts as of the rarest class in it. The largest go first, each
   * to the part that has least of its share of that class.
   */
  private int[] deal(double[] shares, long seed) {
    int[] present = present();
    double[] sizes = sizes();
    int[] classOf = classes.codes();
    double[] classSizes = classes.totals(counts);
    int[] rarest = new int[sizes.length];
    Arrays.fill(rarest, -1);
    for (int i : Vectors.support(counts)) {
      int group = codes[i];
      rarest[group] =
          rarest[group] < 0 || classSizes[classOf[i]] < classSizes[rarest[group]]
              ? classOf[i]
              : rarest[group];
    }
    double[][] held = new double[classSizes.length][shares.length];
    double[] totals = new double[shares.length];
    int[] partOf = new int[sizes.length];
    for (int group :
        Arrays.stream(Splits.shuffled(present.length, seed))
            .mapToObj(k -> present[k])
            .sorted(Comparator.comparingDouble(group -> -sizes[group]))
            .toList()) {
      double[] own = held[rarest[group]];
      int part = 0;
      for (int other = 1; other < shares.length; other++) {
        double gap = own[other] / shares[other] - own[part] / shares[part];
        part =
            gap < 0 || (gap == 0 && totals[other] / shares[other] < totals[part] / shares[part])
                ? other
                : part;
      }
      partOf[group] = part;
      own[part] += sizes[group];
      totals[part] += sizes[group];
    }
    return partOf;
  }

  /** Cuts off a first share as part 0, and the rest into parts. A time goes where its middle is. */
  private Resampling periods(double first, int count) {
    int[] present = present();
    double[] sizes = sizes();
    double total = Vectors.sum(sizes);
    int[] partOf = new int[sizes.length];
    double before = 0;
    for (int code : present) {
      double place = ((before + sizes[code] / 2) / total - first) / (1 - first);
      partOf[code] = place < 0 || before == 0 ? 0 : 1 + (int) (place * count);
      before += sizes[code];
    }
    // However unequal the sizes, the last is held out apart from the first.
    int last = present[present.length - 1];
    partOf[last] = Math.max(partOf[last], 1);
    return byRow(partOf, true);
  }

  private Resampling byRow(int[] partOf, boolean ordered) {
    return new Resampling.Groups(Vectors.select(partOf, codes), ordered);
  }
}
