package org.onsager.app.read;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.onsager.app.io.Options;
import org.onsager.core.Message;
import org.onsager.core.Names;
import org.onsager.core.Numbers;

/** Warns of columns of numbers that can be fitted, but probably do not mean what they say. */
final class Suspects {
  private static final int MIN_COUNTED_ROWS = 5;
  private static final int MIN_SHUFFLED_ROWS = 10;

  private static final Pattern ID_NAME =
      Pattern.compile(
          "(?i:(.*[ _.])?id|index|row|rownames|row_?(num|number)|unnamed:"
              + " .*)|\\.\\.\\.1|.*[a-z]I[dD]");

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
        Message.of(
                subject(names),
                names.size() == 1 ? " seems" : " seem",
                " to number the rows, and would then fit their order in the file.")
            .mend(
                "Unless that is meant, use ",
                Options.list(
                    Options.IGNORE, Stream.concat(ignored.stream(), names.stream()).toList()),
                "."));
  }

  /** A lone input is what the fit is about, and consecutive years are a trend. */
  private static boolean countsRows(Column column, int[] rows, boolean alone) {
    double[] values = column.values();
    if (values.length < MIN_COUNTED_ROWS
        || !Arrays.stream(values).allMatch(value -> value == Math.rint(value))) {
      return false;
    }
    if (ID_NAME.matcher(column.name()).matches()) {
      return areDistinct(values);
    }
    DoubleSummaryStatistics range = Arrays.stream(values).summaryStatistics();
    if (alone || (range.getMin() >= 1500 && range.getMax() <= 2100)) {
      return false;
    }
    int span = rows[rows.length - 1] + 1;
    return IntStream.range(0, rows.length).allMatch(i -> values[i] - values[0] == rows[i] - rows[0])
        || (values.length >= MIN_SHUFFLED_ROWS
            && range.getMin() >= 0
            && range.getMax() <= span
            && areDistinct(values));
  }

  private static boolean areDistinct(double[] values) {
    double[] sorted = values.clone();
    Arrays.sort(sorted);
    return IntStream.range(1, sorted.length).allMatch(i -> sorted[i - 1] < sorted[i]);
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
        Message.of(
                "Some numbers lie apart from the rest of their column, as codes for missing values"
                    + " do: ",
                Names.list(found),
                ". They are fitted as they are.")
            .mend(
                "If they are codes, pass ",
                missing.including(codes),
                " with ",
                Options.MISSING,
                "."));
  }

  private static List<String> sentinels(double[] values) {
    double least = Double.POSITIVE_INFINITY;
    double most = Double.NEGATIVE_INFINITY;
    for (double value : values) {
      // Comparisons pass over NaN.
      least = value < least ? value : least;
      most = value > most ? value : most;
    }
    if (most - least <= 1 || !(isCode(least) || isCode(most) || mayBeApart(values, least, most))) {
      return List.of();
    }
    double[] sorted = Arrays.stream(values).filter(value -> !Double.isNaN(value)).toArray();
    Arrays.sort(sorted);
    // The usual codes are set aside together, so that one does not hide another.
    int from = 0;
    int to = sorted.length;
    while (from < to && isCode(sorted[from])) {
      from = endOfRun(sorted, from, 1) + 1;
    }
    while (from < to && isCode(sorted[to - 1])) {
      to = endOfRun(sorted, to - 1, -1);
    }
    if (from == to) {
      return List.of();
    }
    List<String> found = new ArrayList<>();
    for (int at = 0; at < sorted.length; at = endOfRun(sorted, at, 1) + 1) {
      int end = endOfRun(sorted, at, 1) + 1;
      boolean apart =
          (at < from || at >= to)
              ? codeIsApart(sorted[at], end - at, sorted[from], sorted[to - 1])
              : (at == from && isApart(sorted[at], end - at, sorted, end, to))
                  || (end == to && isApart(sorted[at], end - at, sorted, from, at));
      if (apart) {
        found.add(Numbers.exact(sorted[at]));
      }
    }
    return found;
  }

  /** Spares nearly all columns a sort: a value that is far apart leaves the middle empty. */
  private static boolean mayBeApart(double[] values, double least, double most) {
    double margin = (most - least) / (FAR + 1);
    return least == -1
        || Arrays.stream(values)
            .noneMatch(value -> value > least + margin && value < most - margin);
  }

  private static int endOfRun(double[] sorted, int start, int step) {
    int at = start;
    while (at + step >= 0 && at + step < sorted.length && sorted[at + step] == sorted[start]) {
      at += step;
    }
    return at;
  }

  private static boolean isCode(double value) {
    return Math.abs(value) >= 9 && CODE.matcher(Numbers.exact(value)).matches();
  }

  /** Whether a usual code is out of keeping with the range of the other values. */
  private static boolean codeIsApart(double code, int repeats, double least, double most) {
    double gap = Math.max(least - code, code - most);
    return least < most
        && ((code < 0 && least >= 0) || gap > (repeats > 1 ? 1 : 3) * (most - least));
  }

  /** The same for any other value, given the others' part of the sorted column. */
  private static boolean isApart(double value, int repeats, double[] sorted, int from, int to) {
    if (value == 0
        || value != Math.rint(value)
        || repeats < MIN_REPEATS
        || Arrays.stream(sorted, from, to).distinct().limit(MIN_OTHER_VALUES).count()
            < MIN_OTHER_VALUES) {
      return false;
    }
    double gap = Math.max(sorted[from] - value, value - sorted[to - 1]);
    return (value == -1 && sorted[from] > 0)
        || (repeats < to - from && gap > FAR * (sorted[to - 1] - sorted[from]));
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
            Message.of(
                    subject(names),
                    names.size() == 1 ? " seems" : " seem",
                    " to hold dates written as 20240131. They are fitted as plain numbers, which"
                        + " jump at the end of each month.")
                .mend(
                    "Write them as 2024-01-31 to have them read as days, or use ",
                    Options.IGNORE,
                    "."));
  }

  private static String subject(List<String> names) {
    return (names.size() == 1 ? "The column " : "The columns ")
        + Names.list(names.stream().map(name -> "'" + name + "'").toList());
  }
}
