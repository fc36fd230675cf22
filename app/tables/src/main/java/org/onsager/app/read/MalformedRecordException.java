package org.onsager.app.read;

import org.onsager.app.data.DataFile;
import org.onsager.core.InvalidInputException;

/** Text that cannot be split into cells. */
final class MalformedRecordException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private static final String QUOTE_MEND =
      " Close or remove the quote; inside a quoted cell, write a quote twice.";

  /** What is wrong. */
  enum Kind {
    UNCLOSED_QUOTE,
    TEXT_AFTER_QUOTE,
    ROWS_IN_CELL,
    LONG_CELL,
    MISALIGNED
  }

  private final Kind kind;
  private final long line;
  private final long last;

  /** The record starts on the line, and the fault ends so many lines below. */
  MalformedRecordException(Kind kind, long line, long lineBreaks) {
    this.kind = kind;
    this.line = line;
    this.last = line + lineBreaks;
  }

  InvalidInputException in(DataFile file) {
    String problem =
        switch (kind) {
          case UNCLOSED_QUOTE ->
              "a quote is not closed by the end of the file, on line " + last + "." + QUOTE_MEND;
          case TEXT_AFTER_QUOTE ->
              (last == line
                      ? "a quote is misplaced."
                      : "a quote is misplaced or not closed: the next is on line "
                          + last
                          + ", in the middle of a cell.")
                  + QUOTE_MEND;
          case ROWS_IN_CELL ->
              "a quote is not closed until line "
                  + last
                  + ", so the rows down to there have become one cell."
                  + QUOTE_MEND;
          case LONG_CELL ->
              "a cell is too long: the limit is "
                  + Delimited.MAX_CELL
                  + " characters. Shorten or remove it."
                  + (last == line
                      ? ""
                      : " It runs on beyond line "
                          + last
                          + "; if those are rows, close its quote.");
          case MISALIGNED ->
              "the cells do not line up with the header, as those of the first rows do. Save the"
                  + " table as CSV.";
        };
    return new InvalidInputException(file + ", line " + line + ": " + problem, this);
  }
}
