package org.onsager.app.fit;

import java.util.Arrays;
import java.util.Optional;
import org.onsager.algorithms.fit.Samples;
import org.onsager.algorithms.risk.Splits;
import org.onsager.app.io.Options;
import org.onsager.app.read.Roles;
import org.onsager.core.InvalidInputException;
import org.onsager.core.Message;
import org.onsager.core.linear.Vectors;
import org.onsager.core.validation.Resampling;

/**
 * Holds rows out by a column: whole groups, or the later times.
 *
 * @param codes for each row its group, or the rank of its time, from 0
 * @param column the setting and the column that gave them
 */
record GivenFolds(int[] codes, boolean timed, Samples rows, Message column) {
  static final Resampling.Folds DEFAULT = new Resampling.Folds(10);

  /**
   * The share of the rows that is only trained on, lest the first fits be far worse than the last.
   */
  private static final double FIRST_SHARE = 0.5;

  static Optional<GivenFolds> of(Roles roles, Optional<int[]> codes, Samples rows) {
    boolean timed = roles.time().isPresent();
    return codes.map(
        given ->
            new GivenFolds(
                given,
                timed,
                rows,
                Message.of(
                    "'",
                    roles.time().or(roles::folds).orElseThrow(),
                    "', the column of ",
                    timed ? Options.TIME_COLUMN : Options.FOLD_COLUMN)));
  }

  /** What stands for random folds or a random share. Each group is a fold of its own. */
  Resampling inPlaceOf(Resampling random, long seed) {
    if (random instanceof Resampling.Holdout holdout) {
      return parts(order(seed), 1 - holdout.share(), 1, true);
    }
    return timed && random instanceof Resampling.Folds folds
        ? dealt(folds.count(), seed)
        : new Resampling.Groups(codes);
  }

  /** So many folds of about equal size, or fewer if there are few groups or times. */
  Resampling dealt(int count, long seed) {
    return parts(order(seed), timed ? FIRST_SHARE : 0, count, timed);
  }

  /** The codes as they are to be cut. */
  private int[] order(long seed) {
    int size = Arrays.stream(codes).max().orElse(0) + 1;
    int[] order = Splits.shuffled(size, seed);
    if (timed) {
      Arrays.sort(order);
    }
    return order;
  }

  /** Cuts off a first share as part 0, and the rest into parts. A code goes where its middle is. */
  private Resampling parts(int[] order, double first, int count, boolean ordered) {
    double[] sizes = new double[order.length];
    for (int i = 0; i < codes.length; i++) {
      sizes[codes[i]] += rows.weights()[i] > 0 ? rows.counts()[i] : 0;
    }
    int[] present = Arrays.stream(order).filter(code -> sizes[code] > 0).toArray();
    if (present.length < 2) {
      throw new InvalidInputException(
          Message.of(
              "There are too few different values in ", column, ", to hold some of them out."));
    }
    double total = Vectors.sum(sizes);
    int[] partOf = new int[order.length];
    double before = 0;
    for (int code : present) {
      double place = ((before + sizes[code] / 2) / total - first) / (1 - first);
      partOf[code] = place < 0 || (before == 0 && ordered) ? 0 : 1 + (int) (place * count);
      before += sizes[code];
    }
    // However unequal the sizes, the last is held out apart from the first.
    int last = present[present.length - 1];
    partOf[last] = Math.max(partOf[last], partOf[present[0]] + 1);
    return new Resampling.Groups(Arrays.stream(codes).map(code -> partOf[code]).toArray(), ordered);
  }
}
