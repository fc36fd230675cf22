package org.onsager.app.io;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.onsager.core.InvalidInputException;
import org.onsager.core.Numbers;

/** A number for all columns, and others by name. */
public record ColumnValues(OptionalDouble all, Map<String, Double> named) {
  static final ColumnValues NONE = new ColumnValues(OptionalDouble.empty(), Map.of());

  public static ColumnValues of(double value) {
    return new ColumnValues(OptionalDouble.of(value), Map.of());
  }

  public static ColumnValues of(String name, double value) {
    return new ColumnValues(OptionalDouble.empty(), Map.of(name, value));
  }

  static ColumnValues parse(List<String> items) {
    return items.stream().map(ColumnValues::parse).reduce(NONE, ColumnValues::and);
  }

  /** The name ends at the last equals sign, since that of a level has one of its own. */
  private static ColumnValues parse(String item) {
    int split = item.lastIndexOf('=');
    String text = item.substring(split + 1).strip();
    double value =
        text.matches("(?i)[-+]?inf(inity)?")
            ? (text.startsWith("-") ? Double.NEGATIVE_INFINITY : Double.POSITIVE_INFINITY)
            : Numbers.parse(text)
                .orElseThrow(
                    () ->
                        InvalidInputException.of(
                            "'%s' is neither a number nor column=number.", item));
    return split < 0 ? of(value) : of(Options.unquoted(item.substring(0, split)), value);
  }

  /** Both, with the later one's numbers where they differ. */
  ColumnValues and(ColumnValues later) {
    Map<String, Double> both = new LinkedHashMap<>(named);
    both.putAll(later.named);
    return new ColumnValues(later.all.isPresent() ? later.all : all, both);
  }

  public boolean isEmpty() {
    return all.isEmpty() && named.isEmpty();
  }

  /** As the command line takes them. */
  @Override
  public String toString() {
    return Stream.concat(
            all.stream().mapToObj(Numbers::exact),
            named.entrySet().stream()
                .map(each -> each.getKey() + "=" + Numbers.exact(each.getValue())))
        .collect(Collectors.joining(","));
  }
}
