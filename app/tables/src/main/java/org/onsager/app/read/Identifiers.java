package org.onsager.app.read;

import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import org.onsager.app.io.Options;
import org.onsager.core.Message;

/**
 * Tells the columns that name the rows from those that describe them. The former predict nothing of
 * a new row, and their values are often private, so they are left out of a fit.
 */
public final class Identifiers {
  /** In fewer rows, a true category or a measurement may well differ in most of them. */
  private static final int MIN_ROWS = 50;

  private static final int MIN_COUNTED_ROWS = 5;
  private static final int MIN_LEVELS = 4;

  private static final Pattern NAME =
      Pattern.compile(
          "(?i:(.*[ _.])?id|index|row|rownames|row_?(num|number)|unnamed:"
              + " .*)|\\.\\.\\.1|.*[a-z]I[dD]");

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

  /** Whether numbers, none missing, are whole and distinct; and if they are few, consecutive. */
  static boolean numbersRows(double[] values) {
    double[] sorted = Arrays.stream(values).sorted().distinct().toArray();
    int count = values.length;
    return count >= MIN_COUNTED_ROWS
        && sorted.length == count
        && Arrays.stream(sorted).allMatch(value -> value == Math.rint(value))
        && (count >= MIN_ROWS || sorted[count - 1] - sorted[0] == count - 1);
  }

  /** It quotes no cell, since a report repeats the notices. */
  static Message notice(List<String> names) {
    boolean one = names.size() == 1;
    return Message.format(
            "%s %s left out.",
            Cells.columns(names),
            one ? "looks like an identifier, and is" : "look like identifiers, and are")
        .mend("To keep %s as a category, use %s.", one ? "it" : "one", Options.CATEGORICAL);
  }

  /** For one that cannot be left out, since a term needs it. */
  static Message inTerm(String name) {
    return Message.format("The column '%s' of %s looks like an identifier.", name, Options.EXPAND)
        .mend("Leave its terms out, or keep it as a category with %s.", Options.CATEGORICAL);
  }
}
