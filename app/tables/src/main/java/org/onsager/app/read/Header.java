package org.onsager.app.read;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.onsager.app.data.DataFile;
import org.onsager.app.io.Options;
import org.onsager.core.InvalidInputException;
import org.onsager.core.Message;
import org.onsager.core.Names;
import org.onsager.scorer.row.CellText;

/** Finds columns by name: exactly, or else in another letter case if only one column then fits. */
final class Header {

  private final DataFile file;
  private final List<String> names;
  private final Map<String, List<Integer>> positions;

  Header(DataFile file, List<String> names) {
    this.file = file;
    this.names = names;
    this.positions =
        IntStream.range(0, names.size())
            .boxed()
            .collect(Collectors.groupingBy(j -> key(names.get(j))));
  }

  static String key(String name) {
    return CellText.composed(name.strip()).toLowerCase(Locale.ROOT);
  }

  int size() {
    return names.size();
  }

  String name(int index) {
    return names.get(index);
  }

  List<String> names() {
    return names;
  }

  /** The number of columns, but for those without a name at the end. */
  int width() {
    return IntStream.range(0, size()).filter(j -> !name(j).isEmpty()).max().orElse(-1) + 1;
  }

  boolean hasRowNames() {
    return HeaderRow.namesRows(name(0));
  }

  boolean has(String name) {
    return positions.containsKey(key(name));
  }

  /** The position of the column that a setting names. */
  int find(String name, Message.Setting setting) {
    return find(name, Message.format("for %s", setting));
  }

  /** The position of a column; {@code role} says who asks, as in "to test against". */
  int find(String name, String role) {
    return find(name, Message.of(role));
  }

  private int find(String name, Message role) {
    List<Integer> similar = positions.getOrDefault(key(name), List.of());
    List<Integer> exact = similar.stream().filter(j -> name(j).equals(name)).toList();
    List<Integer> found = exact.isEmpty() ? similar : exact;
    if (found.isEmpty()) {
      List<String> known = names.stream().filter(other -> !other.isEmpty()).toList();
      Message lack =
          Message.format(
              "%s lacks a column %s. %s", file, role, Names.unknown("column", name, known));
      if (file.header().isEmpty()
          && known.stream().anyMatch(Cells::looksNumeric)
          && !HeaderRow.countsUp(names)) {
        lack =
            lack.mend(
                "If the file has no header, %s names its columns 1, 2 and so on.",
                Options.NO_HEADER);
      } else if (size() == 1) {
        lack =
            lack.mend(
                "If these are several columns, name their separator with %s.", Options.DELIMITER);
      }
      throw new InvalidInputException(lack);
    }
    if (found.size() > 1) {
      throw InvalidInputException.of(
          "%s has the column '%s' more than once, at positions %s and %s. Rename one.",
          file, name, found.get(0) + 1, found.get(1) + 1);
    }
    return found.get(0);
  }
}
