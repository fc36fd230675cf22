package org.onsager.formats;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Queue;
import org.dhatim.fastexcel.reader.CellRangeAddress;

/**
 * Gives a merged cell's value to all its cells, as a sheet's rows pass. A merge that only makes a
 * row taller, a column wider or a note longer adds no row, column or value.
 */
final class MergedCells {
  private record Merge(CellRangeAddress range, Object value) {}

  private final Queue<CellRangeAddress> ahead =
      new PriorityQueue<>(Comparator.comparingInt(CellRangeAddress::getFirstRow));
  private final List<Merge> open = new ArrayList<>();

  /** The columns that have had a value of their own. */
  private final BitSet used = new BitSet();

  /** Whether the names of the columns are yet to come. */
  private boolean heading;

  /** The upper rows of a header, while its merged cells reach further down. */
  private List<Object> upper = List.of();

  MergedCells(List<CellRangeAddress> merges, boolean headed) {
    ahead.addAll(merges);
    this.heading = headed;
  }

  /** Takes each row in turn, counted from 0, in which empty text is no value, and changes it. */
  void fill(int row, List<Object> cells) {
    if (ahead.isEmpty() && open.isEmpty()) {
      return;
    }
    open.removeIf(merge -> merge.range().getLastRow() < row);
    while (!ahead.isEmpty() && ahead.element().getFirstRow() <= row) {
      CellRangeAddress range = ahead.remove();
      open.add(new Merge(range, get(cells, range.getFirstColumn())));
    }
    // A covered cell may keep a value that no one sees.
    for (Merge merge : open) {
      CellRangeAddress range = merge.range();
      int first = range.getFirstColumn() + (row == range.getFirstRow() ? 1 : 0);
      for (int j = first; j <= range.getLastColumn() && j < cells.size(); j++) {
        cells.set(j, "");
      }
    }
    for (int j = 0; j < cells.size(); j++) {
      used.set(j, used.get(j) || !cells.get(j).equals(""));
    }
    if (heading && (!upper.isEmpty() || cells.stream().allMatch(String.class::isInstance))) {
      head(row, cells);
    } else if (filled(cells) > 0) {
      heading &= filled(cells) < 2;
      spread(cells);
    }
  }

  /** Rows that merged cells join are one header, in which a column's lowest cell is its name. */
  private void head(int row, List<Object> cells) {
    for (int j = 0; j < upper.size(); j++) {
      if (get(cells, j).equals("")) {
        set(cells, j, upper.get(j));
      }
    }
    List<CellRangeAddress> ranges =
        open.stream().filter(merge -> !merge.value().equals("")).map(Merge::range).toList();
    if (ranges.stream().anyMatch(range -> range.getLastRow() > row)) {
      upper = List.copyOf(cells);
      cells.clear();
    } else {
      upper = List.of();
      // The names are below a title, and below the headings of groups of columns.
      heading =
          filled(cells) < 2
              || ranges.stream().anyMatch(range -> range.getLastColumn() > range.getFirstColumn());
    }
  }

  private void spread(List<Object> cells) {
    open.forEach(merge -> set(cells, merge.range().getFirstColumn(), merge.value()));
    if (filled(cells) > 1) {
      for (Merge merge : open) {
        CellRangeAddress range = merge.range();
        for (int j = used.nextSetBit(range.getFirstColumn());
            range.containsColumn(j);
            j = used.nextSetBit(j + 1)) {
          set(cells, j, merge.value());
        }
      }
    }
  }

  private static long filled(List<Object> cells) {
    return cells.stream().filter(cell -> !cell.equals("")).count();
  }

  private static Object get(List<Object> cells, int column) {
    return column < cells.size() ? cells.get(column) : "";
  }

  private static void set(List<Object> cells, int column, Object value) {
    cells.addAll(Collections.nCopies(Math.max(0, column + 1 - cells.size()), ""));
    cells.set(column, value);
  }
}
