package org.onsager.core.linear;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A coded column that does not interpolate, and the rows in each of its cells. */
final class CellRows {
  private final CodedColumn column;
  private final int[] starts;
  private volatile int @Nullable [] sorted;

  CellRows(char[] codes, int cells) {
    this.column = new CodedColumn(codes, new float[0], cells);
    this.starts = new int[cells + 1];
    for (char code : codes) {
      starts[code + 1]++;
    }
    for (int cell = 0; cell < cells; cell++) {
      starts[cell + 1] += starts[cell];
    }
  }

  CodedColumn column() {
    return column;
  }

  /** Where a cell's rows start among the {@link #sorted} ones, and so where the last cell's end. */
  int start(int cell) {
    return starts[cell];
  }

  int size(int cell) {
    return starts[cell + 1] - starts[cell];
  }

  /** The rows, cell by cell, and ascending in each. Products do without them. */
  int[] sorted() {
    int[] rows = sorted;
    if (rows == null) {
      char[] codes = column.codes();
      int[] next = Arrays.copyOf(starts, column.cells());
      rows = new int[codes.length];
      for (int i = 0; i < codes.length; i++) {
        rows[next[codes[i]]++] = i;
      }
      sorted = rows;
    }
    return rows;
  }

  CellRows selectRows(int[] indices) {
    char[] codes = column.codes();
    char[] selected = new char[indices.length];
    for (int k = 0; k < selected.length; k++) {
      selected[k] = codes[indices[k]];
    }
    return new CellRows(selected, column.cells());
  }
}
