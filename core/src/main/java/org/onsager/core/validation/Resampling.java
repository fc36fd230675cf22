package org.onsager.core.validation;

import org.onsager.core.InvalidInputException;
import org.onsager.core.Numbers;
import org.onsager.core.plugin.Range;

/** A way to hold rows out. Classes are spread evenly over the parts. */
public sealed interface Resampling {
  /** One split that holds out this share of the rows. */
  record Holdout(double share) implements Resampling {
    /** Refuses a share outside (0, 1). */
    public Holdout {
      if (!Range.open(0, 1).contains(share)) {
        throw InvalidInputException.of(
            "The share of rows to hold out must lie between 0 and 1, not %s.",
            Numbers.exact(share));
      }
    }
  }

  /**
   * Parts that the user chose: rows with the same number are held out together.
   *
   * @param ordered whether a part is predicted from those with lower numbers alone, so that the
   *     first is never held out
   */
  record Groups(int[] ofRows, boolean ordered) implements Resampling {
    /** Parts that are each predicted from all the others. */
    public Groups(int[] ofRows) {
      this(ofRows, false);
    }
  }

  /** So many parts, each held out once. */
  record Folds(int count) implements Resampling {
    /** Refuses fewer than two folds. */
    public Folds {
      if (count < 2) {
        throw InvalidInputException.of("Cross-validation needs 2 folds or more, not %s.", count);
      }
    }
  }
}
