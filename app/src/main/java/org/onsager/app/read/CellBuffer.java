package org.onsager.app.read;

import de.siegmar.fastcsv.reader.AbstractBaseCsvCallbackHandler;
import de.siegmar.fastcsv.reader.CsvReader;
import java.io.Reader;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The trimmed cells of the current record, in one reused array, so that a number costs no string.
 */
final class CellBuffer extends AbstractBaseCsvCallbackHandler<CellBuffer> {
  private char[] characters = new char[1024];
  private int[] starts = new int[64];
  private int size;
  private long line;

  /** Records that all share one buffer, each valid until the next is asked for. */
  static Iterator<CellBuffer> records(Reader text, char delimiter, String sample) {
    // FastCSV's parser for padded quotes is its slow one.
    boolean padded =
        sample.indexOf('"') >= 0
            && (sample.contains(delimiter + " \"")
                || sample.contains("\" " + delimiter)
                || sample.contains("\" \n")
                || sample.contains("\" \r"));
    return CsvReader.builder()
        .fieldSeparator(delimiter)
        .allowExtraFields(true)
        .allowMissingFields(true)
        .trimWhitespacesAroundQuotes(padded && delimiter != ' ')
        .build(new CellBuffer(), text)
        .iterator();
  }

  @Override
  protected void handleBegin(long line) {
    this.line = line;
    size = 0;
  }

  @Override
  protected void handleField(int index, char[] buffer, int offset, int length, boolean quoted) {
    int start = offset;
    int end = offset + length;
    while (start < end && Cells.isSpace(buffer[start])) {
      start++;
    }
    while (end > start && Cells.isSpace(buffer[end - 1])) {
      end--;
    }
    if (size + 1 == starts.length) {
      starts = Arrays.copyOf(starts, 2 * starts.length);
    }
    starts[size + 1] = starts[size] + end - start;
    if (starts[size + 1] > characters.length) {
      characters = Arrays.copyOf(characters, 2 * starts[size + 1]);
    }
    System.arraycopy(buffer, start, characters, starts[size++], end - start);
  }

  @Override
  protected CellBuffer buildRecord() {
    return this;
  }

  void copyTo(RecordQueue queue) {
    queue.add(line, characters, starts, size);
  }

  /** Becomes a copy of the record whose text and starts begin at these places. */
  void set(long line, char[] text, int textAt, int[] cellStarts, int startsAt, int cells) {
    int length = cellStarts[startsAt + cells];
    if (length > characters.length) {
      characters = new char[2 * length];
    }
    if (cells >= starts.length) {
      starts = new int[2 * cells];
    }
    System.arraycopy(text, textAt, characters, 0, length);
    System.arraycopy(cellStarts, startsAt, starts, 0, cells + 1);
    this.line = line;
    size = cells;
  }

  long line() {
    return line;
  }

  int size() {
    return size;
  }

  boolean isBlank() {
    return starts[size] == 0;
  }

  boolean isBlank(int index) {
    return index >= size || starts[index] == starts[index + 1];
  }

  boolean hasLineBreak(int index) {
    for (int at = starts[index]; at < starts[index + 1]; at++) {
      if (characters[at] == '\n' || characters[at] == '\r') {
        return true;
      }
    }
    return false;
  }

  String text(int index) {
    return new String(characters, starts[index], starts[index + 1] - starts[index]);
  }

  List<String> texts() {
    return IntStream.range(0, size).mapToObj(this::text).toList();
  }

  double number(int index, NumberReader numbers) {
    return numbers.read(characters, starts[index], starts[index + 1]);
  }
}
