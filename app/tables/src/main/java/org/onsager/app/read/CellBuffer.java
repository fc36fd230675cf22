package org.onsager.app.read;

import java.util.Arrays;
import org.onsager.scorer.row.CellText;

/**
 * The trimmed cells of the current record, in one reused array, so that a number costs no string.
 */
final class CellBuffer implements RecordCells {
  private char[] characters = new char[1024];
  private int[] starts = new int[64];
  private int size;
  private long line;

  /** Empties it for the record that starts on this line. */
  void begin(long line) {
    this.line = line;
    size = 0;
  }

  /** Appends a cell. */
  void add(char[] buffer, int from, int to) {
    int start = from;
    int end = to;
    while (start < end && CellText.isSpace(buffer[start])) {
      start++;
    }
    while (end > start && CellText.isSpace(buffer[end - 1])) {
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

  @Override
  public long line() {
    return line;
  }

  @Override
  public int size() {
    return size;
  }

  @Override
  public boolean isBlank() {
    return starts[size] == 0;
  }

  @Override
  public boolean isBlank(int index) {
    return index >= size || starts[index] == starts[index + 1];
  }

  @Override
  public boolean isPadded(int index) {
    int start = starts[index];
    return characters[start] == '0'
        && start + 1 < starts[index + 1]
        && Character.isDigit(characters[start + 1]);
  }

  @Override
  public String text(int index) {
    return new String(characters, starts[index], starts[index + 1] - starts[index]);
  }

  @Override
  public double number(int index, NumberReader numbers) {
    return numbers.read(characters, starts[index], starts[index + 1]);
  }

  @Override
  public int find(int index, Spellings spellings) {
    return spellings.find(characters, starts[index], starts[index + 1]);
  }
}
