package org.onsager.app.read;

import java.util.Arrays;

/** Copies of records, first in and first out, packed into arrays that are reused. */
final class RecordQueue {
  private char[] characters = new char[0];

  /** For each record: the two halves of its line, its number of cells, and where they start. */
  private int[] numbers = new int[0];

  private int charactersIn;
  private int numbersIn;
  private int charactersOut;
  private int numbersOut;

  void clear() {
    charactersIn = 0;
    numbersIn = 0;
    charactersOut = 0;
    numbersOut = 0;
  }

  /** How many characters and numbers have been added. */
  int size() {
    return charactersIn + numbersIn;
  }

  boolean hasMore() {
    return numbersOut < numbersIn;
  }

  /** Cell j is the text from {@code starts[j]} up to {@code starts[j + 1]}. */
  void add(long line, char[] text, int[] starts, int cells) {
    if (charactersIn + starts[cells] > characters.length) {
      characters = Arrays.copyOf(characters, 2 * (charactersIn + starts[cells]));
    }
    if (numbersIn + cells + 4 > numbers.length) {
      numbers = Arrays.copyOf(numbers, 2 * (numbersIn + cells + 4));
    }
    numbers[numbersIn++] = (int) (line >>> Integer.SIZE);
    numbers[numbersIn++] = (int) line;
    numbers[numbersIn++] = cells;
    System.arraycopy(starts, 0, numbers, numbersIn, cells + 1);
    numbersIn += cells + 1;
    System.arraycopy(text, 0, characters, charactersIn, starts[cells]);
    charactersIn += starts[cells];
  }

  void moveNextTo(CellBuffer record) {
    long line =
        ((long) numbers[numbersOut] << Integer.SIZE)
            | Integer.toUnsignedLong(numbers[numbersOut + 1]);
    int cells = numbers[numbersOut + 2];
    record.set(line, characters, charactersOut, numbers, numbersOut + 3, cells);
    charactersOut += numbers[numbersOut + 3 + cells];
    numbersOut += cells + 4;
  }
}
