package org.onsager.app.data;

import java.util.Locale;

/** What to do with a cell that is empty, NA, NaN or infinite. */
public enum Missing {
  /** Stop, and name the row and column. */
  ERROR,
  /** Skip the row. */
  DROP,
  /** Use the column's weighted mean in the training data; for a category, its levels' shares. */
  MEAN,

  /**
   * Make it a level of its own in a category. A number gets the mean, and its column an indicator
   * of where it is missing.
   */
  LEVEL;

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
