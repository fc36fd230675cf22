package org.onsager.app.read;

import java.io.IOException;
import java.io.Reader;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;
import org.onsager.app.read.MalformedRecordException.Kind;
import org.onsager.scorer.row.CellText;

/**
 * Drops the spaces around quoted cells, for which FastCSV would need its slow parser, and finds the
 * faults of quoting, of which FastCSV would miss some and place none. All text before a fault is
 * handed on first, so the parser is then in the record that has it.
 */
final class QuoteFilter extends Reader {
  private enum State {
    CELL_START,
    PLAIN,
    QUOTED,
    /** After a quote that either closes the cell or is the first of two. */
    QUOTE,
    CLOSED
  }

  private final Reader text;
  private final Delimited format;
  private final LongSupplier recordLine;
  private State state = State.CELL_START;
  private @Nullable Kind fault;

  // Of the quoted cell.
  private long length;
  private long lineBreaks;
  private char previous;

  QuoteFilter(Reader text, Delimited format, LongSupplier recordLine) {
    this.recordLine = recordLine;
    this.text = text;
    this.format = format;
  }

  @Override
  public int read(char[] block, int offset, int size) throws IOException {
    while (fault == null) {
      int count = text.read(block, offset, size);
      if (count < 0 && state == State.QUOTED) {
        lineBreaks -= isLineBreak(previous) ? 1 : 0;
        fault = Kind.UNCLOSED_QUOTE;
      } else if (count <= 0) {
        return count;
      } else {
        int kept = filter(block, offset, offset + count) - offset;
        if (kept > 0) {
          return kept;
        }
      }
    }
    throw new MalformedRecordException(fault, recordLine.getAsLong(), lineBreaks);
  }

  /** Works in place, and returns the end of what is kept. */
  private int filter(char[] block, int start, int end) {
    int to = start;
    int quote = -1;
    for (int at = start; at < end && fault == null; at++) {
      if (at > quote && state == State.CELL_START && !format.runs()) {
        // Whole cells before the next quote need no look.
        for (quote = at; quote < end && block[quote] != '"'; ) {
          quote++;
        }
        int cell = Math.min(quote, end - 1);
        while (cell > at && !endsCell(block[cell - 1])) {
          cell--;
        }
        System.arraycopy(block, at, block, to, cell - at);
        to += cell - at;
        at = cell;
      }
      char c = format.runs() && block[at] == '\t' && state != State.QUOTED ? ' ' : block[at];
      if (state == State.QUOTED ? takeQuoted(c) : take(c)) {
        block[to++] = c;
      }
    }
    return to;
  }

  private boolean takeQuoted(char c) {
    lineBreaks += c == '\r' || (c == '\n' && previous != '\r') ? 1 : 0;
    previous = c;
    state = c == '"' ? State.QUOTE : State.QUOTED;
    if (++length > Delimited.MAX_CELL) {
      fault = Kind.LONG_CELL;
    }
    return fault == null;
  }

  /** Says whether the character is kept. */
  private boolean take(char c) {
    if (endsCell(c)) {
      state = State.CELL_START;
    } else if (state == State.PLAIN) {
      return true;
    } else if (CellText.isSpace(c)) {
      state = state == State.CELL_START ? state : State.CLOSED;
      return false;
    } else if (state == State.CELL_START) {
      state = c == '"' ? State.QUOTED : State.PLAIN;
      length = 0;
      lineBreaks = 0;
      previous = c;
    } else if (state == State.QUOTE && c == '"') {
      state = State.QUOTED;
    } else {
      fault = Kind.TEXT_AFTER_QUOTE;
    }
    return fault == null;
  }

  private boolean endsCell(char c) {
    return c == format.mark() || isLineBreak(c);
  }

  private static boolean isLineBreak(char c) {
    return c == '\n' || c == '\r';
  }

  @Override
  public void close() throws IOException {
    text.close();
  }
}
