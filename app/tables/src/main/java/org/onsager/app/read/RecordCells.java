package org.onsager.app.read;

import java.util.List;
import java.util.stream.IntStream;

/** The cells of one record, without the spaces around them. */
sealed interface RecordCells permits CellBuffer, SuppliedRows.Row {
  /** Where the record starts, counted from 1. */
  long line();

  int size();

  /** Whether every cell is. */
  boolean isBlank();

  /** True beyond the last cell too. */
  boolean isBlank(int index);

  /** Whether the cell is missing, whatever its text. */
  default boolean isNull(int index) {
    return false;
  }

  String text(int index);

  /** The cell's code among these spellings, or −1 if it is not at hand. */
  default int find(int index, Spellings spellings) {
    return -1;
  }

  /** The cell as a {@link SuppliedRows.Row} would hold it. */
  default Object value(int index) {
    return text(index);
  }

  /** Whether a cell that is a number starts with a zero that a number would not have. */
  default boolean isPadded(int index) {
    return false;
  }

  /** The cell's finite number, or NaN if it has none. */
  double number(int index, NumberReader numbers);

  default List<String> texts() {
    return IntStream.range(0, size()).mapToObj(this::text).toList();
  }
}
