package org.onsager.core.function;

/** The labels that a loss accepts. */
public enum LabelDomain {
  /** Any finite number. */
  REAL("a finite number"),
  /** Counts and rates. */
  NON_NEGATIVE("zero or more"),
  /** Two classes, coded −1 and +1. */
  BINARY("-1 or 1"),
  /** Amounts that are never zero. */
  POSITIVE("more than zero"),
  /** Shares of successes. A row's weight is then its number of trials, and not a count of rows. */
  PROPORTION("a share from 0 to 1");

  private final String description;

  LabelDomain(String description) {
    this.description = description;
  }

  /** Whether a label is allowed. NaN and the infinities never are. */
  public boolean contains(double label) {
    return switch (this) {
      case REAL -> Double.isFinite(label);
      case NON_NEGATIVE -> Double.isFinite(label) && label >= 0;
      case BINARY -> Math.abs(label) == 1;
      case POSITIVE -> Double.isFinite(label) && label > 0;
      case PROPORTION -> label >= 0 && label <= 1;
    };
  }

  /** Whether every label of the other domain is allowed. */
  public boolean includes(LabelDomain other) {
    return this == other
        || this == REAL
        || (this == NON_NEGATIVE && (other == POSITIVE || other == PROPORTION));
  }

  /** Completes the sentence "a label must be …". */
  public String description() {
    return description;
  }
}
