package org.onsager.app.read;

import java.util.regex.Pattern;
import org.onsager.app.io.Options;
import org.onsager.core.Message;

/**
 * Tells the columns that name the rows from those that describe them. The former predict nothing of
 * a new row, and their values are often private, so they are left out of a fit.
 */
public final class Identifiers {
  /** Fewer values are more likely those of a site or an arm. */
  private static final int MIN_SUBJECTS = 20;

  /** In fewer rows, a true category or a measurement may well differ in most of them. */
  private static final int MIN_ROWS = 50;

  private static final int MIN_COUNTED_ROWS = 5;
  private static final int MIN_LEVELS = 4;

  private static final Pattern NAME =
      Pattern.compile(
          "(?i:(.*[ _.])?id|index|row|rownames|row_?(num|number)|unnamed:"
              + " .*)|\\.\\.\\.1|.*[a-z]I[dD]");

  /**
   * What the rows that can be fitted hold in one column.
   *
   * @param present how many of the rows have a value. Both count a row as often as its count says
   * @param cells the same, with each row counted once
   * @param distinct how many different values they have
   * @param span from the least number to the greatest
   */
  record Census(long rows, long present, long cells, long distinct, double span) {
    boolean isText() {
      return Identifiers.isText(distinct, present, rows);
    }

    /** Whether whole numbers are distinct; and if they are few, consecutive. */
    boolean numbersRows() {
      return cells >= MIN_COUNTED_ROWS
          && distinct == cells
          && (cells >= MIN_ROWS || span == cells - 1);
    }
  }

  private Identifiers() {}

  /** Whether a column of numbers with this name may be one. */
  public static boolean isName(String name) {
    return NAME.matcher(name).matches();
  }

  /**
   * Whether text with so many different values is one. Empty cells do not make it less so.
   *
   * @param present how many of the rows have a value
   */
  static boolean isText(long levels, long present, long rows) {
    return rows >= MIN_ROWS
        && (2 * levels > Math.max(present, MIN_ROWS) || hardlyRepeats(levels, present));
  }

  /** Whether nine in ten cells differ, which is suspect even in a small table. */
  static boolean hardlyRepeats(long levels, long present) {
    return levels >= MIN_LEVELS && levels >= 0.9 * present;
  }

  /** For one that cannot be left out, since a term needs it. */
  static Message inTerm(String name) {
    return Message.format("The column '%s' of %s looks like an identifier.", name, Options.EXPAND)
        .mend("Leave its terms out, or keep it as a category with %s.", Options.CATEGORICAL);
  }

  /** Whether it tells the subjects apart, where each may have several rows with start times. */
  static boolean namesSubjects(String name, Census census) {
    return isName(name) && census.distinct() >= MIN_SUBJECTS;
  }
}
