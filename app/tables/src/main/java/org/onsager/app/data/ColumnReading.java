package org.onsager.app.data;

import java.util.Locale;

/**
 * How a column of the training file was read.
 *
 * @param detail an amount's unit, the pattern of dates that are not ISO, or a category's number of
 *     levels in words; else empty. It never holds a cell
 * @param missing how many of its cells are missing in the rows that were fitted
 */
public record ColumnReading(String column, Kind kind, String detail, long missing) {
  /** What the column was taken for. */
  public enum Kind {
    /** Plain numbers. */
    NUMBER,
    /** Numbers with a unit, thousands separators or parentheses. */
    AMOUNT,
    /** Dates, as days since 1970. */
    DATE,
    /** Words, codes with leading zeros, or whatever was declared a category. */
    CATEGORY,
    /** It names the rows, and is left out. */
    IDENTIFIER,
    /** It has no value, and is left out. */
    EMPTY;

    /** Whether the model does without it. */
    public boolean isLeftOut() {
      return this == IDENTIFIER || this == EMPTY;
    }

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }
}
