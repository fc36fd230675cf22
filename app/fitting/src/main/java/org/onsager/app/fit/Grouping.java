package org.onsager.app.fit;

import org.onsager.algorithms.dependence.Partition;

/**
 * How rows depend on each other, and so which of them are held out together.
 *
 * @param codes for each row its group, or the rank of its time, from 0
 * @param classes each row's, or one for all; the groups of each are spread over the folds
 * @param column the one that gave the codes; empty for copies
 * @param evidence what in the data showed it; empty if it was declared
 */
public record Grouping(Kind kind, int[] codes, Partition classes, String column, String evidence) {
  /** What the rows have in common. */
  public enum Kind {
    COPIES,
    GROUPS,
    TIME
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
