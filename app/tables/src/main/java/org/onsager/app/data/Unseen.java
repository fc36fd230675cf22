package org.onsager.app.data;

import java.util.Locale;

/** What to do with a level of a category that the training rows did not have. */
public enum Unseen {
  /** Stop, and name the row and column. */
  ERROR,

  /** Use each level's share of the training rows. */
  MEAN;

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
