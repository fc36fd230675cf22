package org.onsager.app.read;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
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

  /** By position, the first column of the name that a later one had too. */
  private final Map<Integer, Integer> originals = new TreeMap<>();

  /** A name that is used again gets the suffix .1, .2 and so on, as pandas gives it. */
  Header(DataFile file, List<String> given) {
    this.file = file;
    this.names = new ArrayList<>(given);
    Map<String, Integer> first = new HashMap<>();
    Set<String> taken = new HashSet<>(given);
    for (int j = 0; j < given.size(); j++) {
      Integer earlier = first.putIfAbsent(given.get(j), j);
      if (earlier != null && !given.get(j).isEmpty()) {
        originals.put(j, earlier);
        for (int suffix = 1; !taken.add(names.get(j)); suffix++) {
          names.set(j, given.get(j) + "." + suffix);
        }
      }
    }
    this.positions =
        IntStream.range(0, names.size())
            .boxed()
            .collect(Collectors.groupingBy(j -> key(names.get(j))));
  }

  static String key(String name) {
    return CellText.composed(name.strip()).toLowerCase(Locale.ROOT);
  }

  Map<Integer, Integer> originals() {
    return originals;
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
          "%s has the column '%s' in two letter cases, at positions %s and %s. Spell it as one of"
              + " them.",
          file, name, found.get(0) + 1, found.get(1) + 1);
    }
    return found.get(0);
  }
}
