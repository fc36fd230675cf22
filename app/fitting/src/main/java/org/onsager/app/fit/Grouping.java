package org.onsager.app.fit;

import org.onsager.algorithms.dependence.Dealing;
import org.onsager.algorithms.dependence.Partition;
import org.onsager.algorithms.fit.Samples;
import org.onsager.app.io.Options;
import org.onsager.core.InvalidInputException;
import org.onsager.core.validation.Resampling;

/**
 * How rows depend on each other, and so which of them are held out together.
 *
 * @param codes for each row its group, or the rank of its time, from 0
 * @param classes each row's, or one for all; the groups of each are spread over the folds
 * @param column the one that gave the codes; empty for copies
 * @param evidence what in the data showed it; empty if it was declared
 */
public record Grouping(Kind kind, int[] codes, Partition classes, String column, String evidence) {
  static final Resampling.Folds USUAL_FOLDS = new Resampling.Folds(10);

  /** A fold column with more values than this names groups, not folds. */
  private static final int MAX_FOLDS = 20;

  /** What the rows have in common. */
  public enum Kind {
    COPIES,
    GROUPS,
    TIME
  }

  /** So many folds of these rows, which are those of the codes with any weights. */
  Resampling folds(Samples rows, int count, long seed) {
    return dealing(rows).folds(count, seed);
  }

  /** What stands for random folds or a random share, where nobody gave their number. */
  Resampling inPlaceOf(Resampling random, Samples rows, long seed) {
    Dealing dealing = dealing(rows);
    if (random instanceof Resampling.Holdout holdout) {
      return dealing.holdout(holdout.share(), seed);
    }
    return !timed()
            && isDeclared()
            && dealing.present().length <= MAX_FOLDS
            && random.equals(USUAL_FOLDS)
        ? new Resampling.Groups(codes)
        : dealing.folds(((Resampling.Folds) random).count(), seed);
  }

  boolean canBeHeldOut(Samples rows) {
    Dealing dealing = new Dealing(codes, timed(), rows.presentCounts(), classes);
    return dealing.present().length > 1 && dealing.showsEachClass(USUAL_FOLDS.count());
  }

  private Dealing dealing(Samples rows) {
    Dealing dealing = new Dealing(codes, timed(), rows.presentCounts(), classes);
    if (dealing.present().length < 2) {
      throw InvalidInputException.of(
          "There are too few different values in '%s', the column of %s, to hold some of them out.",
          column, timed() ? Options.TIME_COLUMN : Options.FOLD_COLUMN);
    }
    return dealing;
  }

  boolean timed() {
    return kind == Kind.TIME;
  }

  boolean isDeclared() {
    return evidence.isEmpty();
  }

  /** Which folds were used, and why. */
  public String reason() {
    return switch (kind) {
          case COPIES -> "Copies were held out together";
          case GROUPS -> "Rows that share a value of '" + column + "' were held out together";
          case TIME ->
              "Later rows were predicted from earlier ones, in the order of '" + column + "'";
        }
        + (isDeclared() ? ", as asked." : ", because " + evidence + ".");
  }

  /** The new rows for which a risk from such folds holds. */
  public String scope() {
    return switch (kind) {
      case COPIES -> "new rows that are no copies of these";
      case GROUPS -> "rows with new values of '" + column + "'";
      case TIME -> "the period just after the training rows, no longer than one fold";
    };
  }
}
