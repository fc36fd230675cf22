package org.onsager.app.read;

import java.io.CharArrayReader;
import java.io.Reader;
import java.util.Arrays;
import java.util.Iterator;

/** Some whole lines of a delimited text, which any thread may split into records. */
final class Chunk {
  private final char[] text;
  private final CellBuffer cells;

  /** For each record its line, its first cell and its number of cells. */
  private int[] records = new int[96];

  private int end;
  private int lineBreaks;
  private boolean split;
  private boolean faulty;

  /**
   * Takes over the text.
   *
   * @param whole whether it ends where a line or the file does
   */
  Chunk(char[] text, boolean whole) {
    this.text = text;
    this.cells = CellBuffer.keeping(text.length);
    this.faulty = !whole;
    this.split = faulty;
  }

  Reader text() {
    return new CharArrayReader(text);
  }

  /** Splits it as if it began with a record. It does if the chunk before it is not faulty. */
  void split(Delimited format, int width) {
    if (split) {
      return;
    }
    split = true;
    try {
      for (Iterator<RecordCells> each = format.records(text(), width, 0, cells); each.hasNext(); ) {
        each.next();
        if (end == records.length) {
          records = Arrays.copyOf(records, 2 * end);
        }
        records[end++] = (int) cells.line();
        records[end++] = cells.first();
        records[end++] = cells.size();
      }
    } catch (MalformedRecordException e) {
      faulty = true;
    }
    countLines();
  }

  private void countLines() {
    char previous = 0;
    for (char c : text) {
      if (c <= '\r' && (c == '\r' || (c == '\n' && previous != '\r'))) {
        lineBreaks++;
      }
      previous = c;
    }
  }

  void parseNumbers(char mark) {
    cells.parseNumbers(mark);
  }

  boolean isSplit() {
    return split;
  }

  /** Whether it holds a malformed record, or ends inside one, as in a cell of several lines. */
  boolean isFaulty() {
    return faulty;
  }

  int lineBreaks() {
    return lineBreaks;
  }

  /** Its records, placed below so many lines. */
  Iterator<RecordCells> records(long linesAbove) {
    return new Iterator<>() {
      private int at;

      @Override
      public boolean hasNext() {
        return at < end;
      }

      @Override
      public RecordCells next() {
        cells.show(linesAbove + records[at], records[at + 1], records[at + 2]);
        at += 3;
        return cells;
      }
    };
  }
}
