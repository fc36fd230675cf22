package org.onsager.app.fit;

import java.util.Arrays;
import java.util.Comparator;
import java.util.Optional;
import java.util.stream.IntStream;
import org.onsager.algorithms.dependence.Partition;
import org.onsager.algorithms.fit.Samples;
import org.onsager.algorithms.risk.Splits;
import org.onsager.app.io.Options;
import org.onsager.core.InvalidInputException;
import org.onsager.core.Message;
import org.onsager.core.linear.Vectors;
import org.onsager.core.validation.Resampling;

/** Deals dependent rows into folds: whole groups, or the later times. */
record GivenFolds(Grouping grouping, Samples rows) {
  static final Resampling.Folds DEFAULT = new Resampling.Folds(10);

  /** A fold column with more values than this names groups, not folds. */
  private static final int MAX_FOLDS = 20;

  /**
   * The share of the rows that is only trained on, lest the first fits be far worse than the last.
   */
  private static final double FIRST_SHARE = 0.5;

  static Optional<GivenFolds> of(Optional<Grouping> grouping, Samples rows) {
    return grouping.map(known -> new GivenFolds(known, rows));
  }

  int[] codes() {
    return grouping.codes();
  }

  boolean timed() {
    return grouping.timed();
  }

  /** What stands for random folds or a random share, where their number was left to its default. */
  Resampling inPlaceOf(Resampling random, long seed) {
    if (random instanceof Resampling.Holdout holdout) {
      return timed() ? periods(1 - holdout.share(), 1) : share(holdout.share(), seed);
    }
    return !timed()
            && grouping.isDeclared()
            && present().length <= MAX_FOLDS
            && random.equals(DEFAULT)
        ? new Resampling.Groups(codes())
        : dealt(((Resampling.Folds) random).count(), seed);
  }

  /** So many folds of about equal size, or fewer if there are few groups or times. */
  Resampling dealt(int count, long seed) {
    return timed()
        ? periods(FIRST_SHARE, count)
        : byRow(deal(Vectors.filled(count, 1), seed), false);
  }

  private Resampling share(double share, long seed) {
    return byRow(deal(new double[] {1 - share, share}, seed), true);
  }

  /** Whether every fold would be trained on every class. */
  boolean showEachClass() {
    if (Vectors.support(sizes()).length < 2) {
      return false;
    }
    int[] folds = ((Resampling.Groups) dealt(DEFAULT.count(), 0)).ofRows();
    Partition classes = grouping.classes();
    double[] totals = classes.totals(rows.weights());
    return IntStream.range(timed() ? 1 : 0, timed() ? 2 : DEFAULT.count())
        .allMatch(
            fold -> {
              double[] trained =
                  classes.totals(
                      Vectors.of(
                          folds.length,
                          i ->
                              (timed() ? folds[i] < fold : folds[i] != fold)
                                  ? rows.weights()[i]
                                  : 0));
              return Vectors.support(trained).length == Vectors.support(totals).length;
            });
  }

  private double[] counts() {
    return Vectors.of(rows.rows(), i -> rows.weights()[i] > 0 ? rows.counts()[i] : 0);
  }

  /** The rows of each code. */
  private double[] sizes() {
    return new Partition(codes(), Arrays.stream(codes()).max().orElse(0) + 1).totals(counts());
  }

  /** The codes that have rows, in ascending order. */
  private int[] present() {
    int[] present = Vectors.support(sizes());
    if (present.length < 2) {
      throw new InvalidInputException(
          Message.of(
              "There are too few different values in '",
              grouping.column(),
              "', the column of ",
              timed() ? Options.TIME_COLUMN : Options.FOLD_COLUMN,
              ", to hold some of them out."));
    }
    return present;
  }

  /**
   * The part of each group. A group counts as of the rarest class in it. The largest go first, each
   * to the part that has least of its share of that class.
   */
  private int[] deal(double[] shares, long seed) {
    int[] present = present();
    double[] sizes = sizes();
    int[] classOf = grouping.classes().codes();
    double[] classSizes = grouping.classes().totals(counts());
    int[] rarest = new int[sizes.length];
    Arrays.fill(rarest, -1);
    for (int i : Vectors.support(rows.weights())) {
      int group = codes()[i];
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
    return new Resampling.Groups(
        Arrays.stream(codes()).map(code -> partOf[code]).toArray(), ordered);
  }
}
