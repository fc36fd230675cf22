package org.onsager.app.read;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.onsager.app.io.Json;
import org.onsager.app.io.Options;
import org.onsager.core.Message;
import org.onsager.core.Names;
import org.onsager.core.Numbers;

/** Warns of columns of numbers that can be fitted, but probably do not mean what they say. */
final class Suspects {
  private static final int MIN_COUNTED_ROWS = 5;
  private static final int MIN_SHUFFLED_ROWS = 10;

  /** The codes for "missing" of surveys, instruments and number formats. */
  private static final Pattern CODE =
      Pattern.compile(
          "-9|-?(9{2,}|9{2,}[78]|7{3,}|8{3,})|-?9{2,}\\.9+|-9\\.9+|-999\\.25|-3276[78]|32767|65535|-?214748364[78]");

  /** Any repeated whole number is suspect if it lies so many times the others' range from them. */
  private static final double FAR = 10;

  private static final int MIN_REPEATS = 3;
  private static final int MIN_OTHER_VALUES = 10;

  private static final Set<String> TOTALS =
      Set.of("total", "totals", "total:", "grand total", "sum");

  private Suspects() {}

  /** Whether a row's first cell labels it as a spreadsheet's row of totals. */
  static boolean isTotal(String cell) {
    return !cell.isEmpty()
        && Character.isLetter(cell.charAt(0))
        && TOTALS.contains(cell.toLowerCase(Locale.ROOT));
  }

  /**
   * A warning if some inputs number the rows.
   *
   * @param rows the position in the file of each row that is fitted
   */
  static Optional<Message> counters(List<Column> inputs, int[] rows, List<String> ignored) {
    List<String> names =
        inputs.stream()
            .filter(
                column ->
                    !column.isText()
                        && !column.dates()
                        && countsRows(column, rows, inputs.size() == 1))
            .map(Column::name)
            .toList();
    if (names.isEmpty()) {
      return Optional.empty();
    }
    return Optional.of(
        Message.format(
                "%s%s to number the rows, and would then fit their order in the file.",
                Cells.columns(names), names.size() == 1 ? " seems" : " seem")
            .mend(
                "Unless that is meant, use %s.",
                Options.list(
                    Options.IGNORE, Stream.concat(ignored.stream(), names.stream()).toList())));
  }

  /** A lone input is what the fit is about, and consecutive years are a trend. */
  private static boolean countsRows(Column column, int[] rows, boolean alone) {
    double[] values = column.values();
    if (values.length < MIN_COUNTED_ROWS || values[0] != Math.rint(values[0])) {
      return false;
    }
    if (Identifiers.isName(column.name())) {
      return areDistinctWholes(values, Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY);
    }
    if (alone || (values[0] >= 1500 && values[0] + values.length <= 2100)) {
      return false;
    }
    return IntStream.range(0, rows.length).allMatch(i -> values[i] - values[0] == rows[i] - rows[0])
        || (values.length >= MIN_SHUFFLED_ROWS
            && areDistinctWholes(values, 0, rows[rows.length - 1] + 1.0));
  }

  private static boolean areDistinctWholes(double[] values, double least, double most) {
    Set<Double> seen = new HashSet<>();
    return Arrays.stream(values)
        .allMatch(
            value ->
                value == Math.rint(value) && value >= least && value <= most && seen.add(value));
  }

  /** A warning if some columns hold a number, such as −999, that seems to stand for "missing". */
  static Optional<Message> sentinels(List<Column> columns, MissingCells missing) {
    List<String> found = new ArrayList<>();
    List<String> codes = new ArrayList<>();
    for (Column column : columns) {
      List<String> own = column.isText() || column.dates() ? List.of() : sentinels(column.values());
      if (!own.isEmpty()) {
        found.add("'" + column.name() + "' has " + String.join(" and ", own));
        codes.addAll(own);
      }
    }
    if (found.isEmpty()) {
      return Optional.empty();
    }
    return Optional.of(
        Message.format(
                "Some numbers lie apart from the rest of their column, as codes for missing values"
                    + " do: %s. They are fitted as they are.",
                Names.list(found))
            .mend("If they are codes, pass %s.", missing.including(codes)));
  }

  /** The least and the most of some values, and how often each occurs. */
  private record Span(double least, int leastCount, double most, int mostCount) {
    /** Of the values strictly between the bounds, which leaves NaN out. */
    static Span of(double[] values, double above, double below) {
      double least = Double.POSITIVE_INFINITY;
      double most = Double.NEGATIVE_INFINITY;
      int leastCount = 0;
      int mostCount = 0;
      for (double value : values) {
        if (value <= least && value > above && value < below) {
          leastCount = value < least ? 1 : leastCount + 1;
          least = value;
        }
        if (value >= most && value > above && value < below) {
          mostCount = value > most ? 1 : mostCount + 1;
          most = value;
        }
      }
      return new Span(least, leastCount, most, mostCount);
    }

    Span withoutLeast(double[] values) {
      return of(values, least, Math.nextUp(most));
    }

    Span withoutMost(double[] values) {
      return of(values, Math.nextDown(least), most);
    }

    double range() {
      return most - least;
    }

    /** How far a value lies outside. */
    double gap(double value) {
      return Math.max(least - value, value - most);
    }
  }

  private static List<String> sentinels(double[] values) {
    Span rest = Span.of(values, Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY);
    // The usual codes are set aside together, so that one does not hide another.
    Map<Double, Integer> codes = new TreeMap<>();
    for (; rest.range() > 0 && isCode(rest.least()); rest = rest.withoutLeast(values)) {
      codes.put(rest.least(), rest.leastCount());
    }
    for (; rest.range() > 0 && isCode(rest.most()); rest = rest.withoutMost(values)) {
      codes.put(rest.most(), rest.mostCount());
    }
    Set<Double> found = new TreeSet<>();
    for (Map.Entry<Double, Integer> code : codes.entrySet()) {
      if (codeIsApart(code.getKey(), code.getValue(), rest)) {
        found.add(code.getKey());
      }
    }
    if (isRepeatedWhole(rest.least(), rest.leastCount(), values)
        && isApart(rest.least(), rest.withoutLeast(values), values)) {
      found.add(rest.least());
    }
    if (isRepeatedWhole(rest.most(), rest.mostCount(), values)
        && isApart(rest.most(), rest.withoutMost(values), values)) {
      found.add(rest.most());
    }
    return found.stream().map(Numbers::exact).toList();
  }

  private static boolean isCode(double value) {
    return Math.abs(value) >= 9
        && Double.isFinite(value)
        && CODE.matcher(Numbers.exact(value)).matches();
  }

  /** Whether a usual code is out of keeping with the range of the other values. */
  private static boolean codeIsApart(double code, int repeats, Span rest) {
    return rest.range() > 0
        && ((code < 0 && rest.least() >= 0)
            || rest.gap(code) > (repeats > 1 ? 1 : 3) * rest.range());
  }

  private static boolean isRepeatedWhole(double value, int repeats, double[] values) {
    return value != 0
        && value == Math.rint(value)
        && repeats >= MIN_REPEATS
        && 2 * repeats < values.length;
  }

  /** As {@link #codeIsApart}, for a value that takes more evidence. */
  private static boolean isApart(double value, Span rest, double[] values) {
    return ((value < 0 && rest.least() >= 0 && rest.gap(value) > 1)
            || rest.gap(value) > FAR * rest.range())
        && Arrays.stream(values)
                .filter(other -> rest.gap(other) <= 0)
                .distinct()
                .limit(MIN_OTHER_VALUES)
                .count()
            == MIN_OTHER_VALUES;
  }

  /** A warning if some columns are dates that were written as numbers. */
  static Optional<Message> packedDates(List<Column> inputs) {
    List<String> names =
        inputs.stream()
            .filter(column -> !column.isText() && !column.dates())
            .filter(
                column ->
                    Arrays.stream(column.values())
                        .allMatch(value -> Double.isNaN(value) || Dates.isPacked(value)))
            .map(Column::name)
            .toList();
    return names.isEmpty()
        ? Optional.empty()
        : Optional.of(
            Message.format(
                    "%s%s to hold dates written as 20240131. They are fitted as plain numbers,"
                        + " which jump at the end of each month.",
                    Cells.columns(names), names.size() == 1 ? " seems" : " seem")
                .mend(
                    "To have them read as days, use %s.",
                    Options.DATE_FORMAT.to("yyyyMMdd", Json.line("yyyyMMdd"))));
  }
}
