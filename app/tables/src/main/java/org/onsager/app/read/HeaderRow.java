package org.onsager.app.read;

import java.util.List;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.onsager.core.Message;
import org.onsager.scorer.row.CellText;

/** Tells a row of names from a row of data. */
final class HeaderRow {
  /** What R, Rdatasets and pandas call a first column of row names. */
  private static final Set<String> ROW_NAMES = Set.of("", "rownames", "row.names", "unnamed: 0");

  private HeaderRow() {}

  /** Whether a first column of this name holds row names. */
  static boolean namesRows(String name) {
    return ROW_NAMES.contains(Header.key(name));
  }

  /** Whether each cell is a number, a date, missing, or a word that recurs in its column. */
  static boolean looksLikeData(List<String> record, List<List<String>> below) {
    // Files that were joined repeat their header, which makes no value of its names.
    List<List<String>> others = below.stream().filter(row -> !row.equals(record)).toList();
    IntPredicate value =
        j ->
            Cells.looksNumeric(record.get(j))
                || CellText.isMissing(record.get(j))
                || Dates.resembles(record.get(j))
                || others.stream()
                    .anyMatch(row -> j < row.size() && row.get(j).equals(record.get(j)));
    return IntStream.range(0, record.size()).allMatch(value)
        && !record.stream().allMatch(CellText::isMissing);
  }

  /** Says that the first column, of this name, is left out. */
  static Message rowNamesNotice(String name) {
    return Message.format(
        "The first column %s, so it is taken for row names and left out.",
        name.isEmpty() ? "has no name" : "is called '" + name + "'");
  }

  /** Whether names are the columns' numbers, as pandas and others write them. */
  static boolean countsUp(List<String> record) {
    List<String> names =
        record.stream().dropWhile(HeaderRow::namesRows).takeWhile(name -> !name.isEmpty()).toList();
    return record.stream().filter(name -> !namesRows(name)).count() == names.size()
        && IntStream.of(0, 1)
            .anyMatch(
                first ->
                    IntStream.range(0, names.size())
                        .allMatch(j -> names.get(j).equals(Integer.toString(first + j))));
  }
}
