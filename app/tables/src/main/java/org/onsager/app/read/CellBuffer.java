package org.onsager.app.read;

import java.util.Arrays;
import org.onsager.scorer.row.CellText;

/**
 * The trimmed cells of the current record, in one array, so that a number costs no string. The
 * array is reused for each record, or holds all those of a chunk.
 */
final class CellBuffer implements RecordCells {
  private final boolean keeps;
  private char[] characters;
  private int[] starts;

  /** Each cell's number where it was worked out in advance, and else NaN. */
  private double[] parsed = new double[0];

  /** The record's first cell. */
  private int first;

  private int size;
  private long line;

  /** For one record at a time. */
  CellBuffer() {
    this(false, 1024);
  }

  private CellBuffer(boolean keeps, int capacity) {
    this.keeps = keeps;
    this.characters = new char[capacity];
    this.starts = new int[2 + capacity / 4];
  }

  /** For all records of a text of this length. */
  static CellBuffer keeping(int length) {
    return new CellBuffer(true, length);
  }

  /** Opens the record that starts on this line. */
  void begin(long line) {
    show(line, keeps ? first + size : 0, 0);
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
    int cell = first + size++;
    if (cell + 1 == starts.length) {
      starts = Arrays.copyOf(starts, 2 * starts.length);
    }
    starts[cell + 1] = starts[cell] + end - start;
    if (starts[cell + 1] > characters.length) {
      characters = Arrays.copyOf(characters, 2 * starts[cell + 1]);
    }
    System.arraycopy(buffer, start, characters, starts[cell], end - start);
  }

  /** Works out the plain numbers among all cells so far, for readers with this decimal mark. */
  void parseNumbers(char mark) {
    parsed = new double[first + size];
    for (int cell = 0; cell < parsed.length; cell++) {
      parsed[cell] = ShortDecimal.read(characters, starts[cell], starts[cell + 1], mark);
    }
  }

  /** The position of the record's first cell among all that are kept. */
  int first() {
    return first;
  }

  /** Makes a kept record the current one. */
  void show(long line, int first, int size) {
    this.line = line;
    this.first = first;
    this.size = size;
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
    return starts[first + size] == starts[first];
  }

  @Override
  public boolean isBlank(int index) {
    return index >= size || starts[first + index] == starts[first + index + 1];
  }

  @Override
  public boolean isPadded(int index) {
    int start = starts[first + index];
    return characters[start] == '0'
        && start + 1 < starts[first + index + 1]
        && Character.isDigit(characters[start + 1]);
  }

  @Override
  public String text(int index) {
    int cell = first + index;
    return new String(characters, starts[cell], starts[cell + 1] - starts[cell]);
  }

  @Override
  public double number(int index, NumberReader numbers) {
    int cell = first + index;
    return cell < parsed.length && !Double.isNaN(parsed[cell])
        ? parsed[cell]
        : numbers.read(characters, starts[cell], starts[cell + 1]);
  }

  @Override
  public int find(int index, Spellings spellings) {
    return spellings.find(characters, starts[first + index], starts[first + index + 1]);
  }
}
