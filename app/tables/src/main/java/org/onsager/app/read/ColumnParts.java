package org.onsager.app.read;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.onsager.app.io.Option;
import org.onsager.app.io.OptionRules;
import org.onsager.app.io.Options;
import org.onsager.core.InvalidInputException;
import org.onsager.core.Message;
import org.onsager.core.Names;

/** The part that each of a file's columns plays in a fit, by position. None may play two. */
final class ColumnParts {
  /** So many ignored columns are read, in case one of them groups the rows. */
  private static final int MAX_KEYS = 32;

  /** The settings that name one column each, besides the responses. */
  private static final List<Option<String>> NAMING =
      List.of(
          Options.WEIGHTS,
          Options.COUNTS,
          Options.OFFSET,
          Options.EXPOSURE,
          Options.TRUTH,
          Options.FOLD_COLUMN,
          Options.TIME_COLUMN);

  private final Header header;
  private final Map<Integer, Message.Setting> parts = new HashMap<>();
  private final Set<Integer> responses = new LinkedHashSet<>();
  private final Map<Option<String>, Integer> named = new LinkedHashMap<>();
  private final Set<Integer> ignored = new TreeSet<>();
  private final Set<Integer> categories = new HashSet<>();
  private final Set<Integer> namedCategories = new HashSet<>();
  private final Set<Integer> numbers = new HashSet<>();
  private final Map<Integer, Integer> copies = new TreeMap<>();
  private final Set<String> hidden = new HashSet<>();
  private final Map<Integer, List<String>> orders = new HashMap<>();
  private final Formula formula;

  ColumnParts(RecordSource source, Header header, Roles roles, Consumer<Message> notices) {
    this.header = header;
    if (roles.target().isEmpty()) {
      throw InvalidInputException.of(
          "Name the column to predict with %s. %s has: %s.",
          Options.TARGET, source.file(), Names.list(header.names()));
    }
    for (String name : roles.options().get(Options.TARGET)) {
      if (!responses.add(claim(name, Options.TARGET))) {
        throw InvalidInputException.of(
            "The column '%s' is named twice by %s.", name, Options.TARGET);
      }
    }
    for (Option<String> part : List.of(Options.EVENT, Options.STRATA, Options.START)) {
      roles.find(part).ifPresent(name -> responses.add(claim(name, part)));
    }
    for (Option<String> part : NAMING) {
      roles.find(part).ifPresent(name -> named.put(part, claim(name, part)));
    }
    // Like an ignored column, the time is no input and may still serve terms.
    time().ifPresent(parts::remove);
    Stream.concat(roles.ignored().stream(), roles.find(Options.TIME_COLUMN).stream())
        .forEach(name -> ignored.add(claim(name, Options.IGNORE)));

    roles
        .categorical()
        .forEach(name -> namedCategories.add(header.find(name, Options.CATEGORICAL)));
    roles.options().get(Options.ORDER).forEach(item -> takeOrder(OptionRules.order(item), roles));
    categories.addAll(namedCategories);
    categories.addAll(source.categories().keySet());
    for (String name : roles.options().get(Options.NUMERIC)) {
      int index = header.find(name, Options.NUMERIC);
      if (namedCategories.contains(index)) {
        throw InvalidInputException.of(
            "The column '%s' is named by both %s and %s. Leave it out of one.",
            name, Options.CATEGORICAL, Options.NUMERIC);
      }
      numbers.add(index);
      categories.remove(index);
    }
    tellOfNamesUsedTwice(notices);
    for (Option<String> part : List.of(Options.FOLD_COLUMN, Options.STRATA)) {
      roles.find(part).ifPresent(name -> categories.add(header.find(name, part)));
    }

    this.formula = roles.formula().resolved(this::termInput);
    for (String name : formula.columns()) {
      int index = header.find(name, Options.EXPAND);
      if (ignored.remove(index)) {
        parts.remove(index);
        hidden.add(name);
      }
    }
    String first = header.name(0);
    if (header.hasRowNames()
        && !parts.containsKey(0)
        && !formula.columns().contains(first)
        && (first.isEmpty() || !(categories.contains(0) || numbers.contains(0)))) {
      ignored.add(0);
      notices.accept(HeaderRow.rowNamesNotice(first));
    }
  }

  private void takeOrder(Map.Entry<String, List<String>> order, Roles roles) {
    int index = header.find(order.getKey(), Options.ORDER);
    if (parts.containsKey(index)
        && (!Options.TARGET.equals(parts.get(index)) || roles.options().has(Options.EVENT))
        && !ignored.contains(index)) {
      throw InvalidInputException.of(
          "%s is for inputs and for classes, and '%s' is the column of %s.",
          Options.ORDER, header.name(index), parts.get(index));
    }
    if (orders.put(index, order.getValue()) != null) {
      throw InvalidInputException.of(
          "%s names '%s' twice. Give it one order.", Options.ORDER, header.name(index));
    }
    namedCategories.add(index);
  }

  /** The levels that were given for a column, in their order. */
  Optional<List<String>> order(int column) {
    return Optional.ofNullable(orders.get(column));
  }

  /** A second column of the name that plays a part is no input: of the target, it would leak. */
  private void tellOfNamesUsedTwice(Consumer<Message> notices) {
    List<String> renamed = new ArrayList<>();
    header
        .originals()
        .forEach(
            (copy, original) -> {
              if (parts.containsKey(copy)) {
                return;
              }
              if (!parts.containsKey(original)) {
                renamed.add(header.name(copy));
              } else if (ignored.add(copy) && !ignored.contains(original)) {
                copies.put(copy, original);
              }
            });
    if (!renamed.isEmpty()) {
      notices.accept(
          Message.format(
                  "The header uses a name more than once, so the later columns are called %s.",
                  Cells.quoted(renamed))
              .mend("If they are copies, leave them out with %s.", Options.IGNORE));
    }
  }

  /** By position, the column of the same name whose cells each of these must repeat. */
  Map<Integer, Integer> copies() {
    return copies;
  }

  /** Whether the user named it as one of numbers, so that it is no code and no identifier. */
  boolean isNamedNumber(int column) {
    return numbers.contains(column);
  }

  private int claim(String name, Message.Setting part) {
    int index = header.find(name, part);
    Message.Setting earlier = parts.put(index, part);
    if (earlier != null && !earlier.equals(part)) {
      throw InvalidInputException.of(
          "The column '%s' is named by both %s and %s. It can play one part only.",
          name, earlier, part);
    }
    return index;
  }

  private String termInput(String name) {
    int index = header.find(name, "to expand");
    Message.Setting part = parts.get(index);
    if (part != null && !part.equals(Options.IGNORE)) {
      throw InvalidInputException.of(
          "'%s' is the column of %s, and a term takes only inputs.", header.name(index), part);
    }
    return header.name(index);
  }

  /** The target, and then those of {@link Table#further}. */
  Stream<Integer> responses() {
    return responses.stream();
  }

  /** The column of each of the {@link #NAMING} settings that was given. */
  Map<Option<String>, Integer> named() {
    return named;
  }

  private Optional<Integer> time() {
    return Optional.ofNullable(named.get(Options.TIME_COLUMN));
  }

  Stream<Integer> inputs() {
    return notIgnored(true).filter(j -> !parts.containsKey(j));
  }

  /** All columns whose cells must be sound. */
  Stream<Integer> used() {
    return Stream.concat(notIgnored(true), time().stream()).distinct();
  }

  /** Those that have no name, and so must be empty. */
  List<Integer> unnamed() {
    return notIgnored(false).toList();
  }

  private Stream<Integer> notIgnored(boolean named) {
    return IntStream.range(0, header.size())
        .filter(j -> !ignored.contains(j) && header.name(j).isEmpty() != named)
        .boxed();
  }

  /** The ignored columns to read as a {@link Key}, unless the groups or the times were given. */
  Stream<Integer> keys() {
    boolean given = named.containsKey(Options.FOLD_COLUMN) || time().isPresent();
    return ignored.stream().filter(j -> !copies.containsKey(j)).limit(given ? 0 : MAX_KEYS);
  }

  boolean isCategory(int column) {
    return categories.contains(column);
  }

  /** Whether the user named it as a category, so that it is never taken for an identifier. */
  boolean isNamedCategory(int column) {
    return namedCategories.contains(column);
  }

  /** The terms, with their columns' names as the file spells them. */
  Formula formula() {
    return formula;
  }

  /** The ignored columns that a term uses. */
  Set<String> hidden() {
    return hidden;
  }
}
