package org.onsager.app.read;

import java.time.temporal.ChronoField;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.onsager.app.io.Json;
import org.onsager.app.io.Options;
import org.onsager.core.Message;
import org.onsager.core.Names;

/** What there is to refuse in a training file's input column, and to tell of how it was read. */
final class InputColumns {
  private InputColumns() {}

  /** It has so many cells that are not missing. Found words were not declared a category. */
  static Optional<Message> fault(Column column, long present, boolean foundWords, Object file) {
    String subject = "The column '" + column.name() + "' of " + file;
    if (present == 0) {
      return Optional.of(
          Message.format("%s has no values.", subject)
              .mend("Leave it out with %s.", Options.IGNORE));
    }
    if (!foundWords || column.dates()) {
      return Optional.empty();
    }
    int levels = column.levels().size();
    String first = column.levels().get(0);
    if (Identifiers.hardlyRepeats(levels, present)
        || (Dates.resembles(first) && Identifiers.isText(levels, present, present))) {
      Message problem =
          Dates.resembles(first)
              ? Dates.problem(first).within(subject, " seems to hold dates, but ")
              : Message.format(
                  "%s is text with %s different values in %s rows, such as %s, so it looks like an"
                      + " identifier.",
                  subject, levels, present, Cells.quoted(first));
      return Optional.of(
          problem.mendFurther(
              "Leave the column out with %s, or keep it as a category with %s.",
              Options.IGNORE, Options.CATEGORICAL));
    }
    return LookAlikes.fault(column, file);
  }

  static Optional<Message> notice(Column column, boolean foundWords) {
    String name = column.name();
    if (column.dates()) {
      Message read =
          Message.format(
              "The column '%s' holds dates, which are read as days since 1970-01-01.", name);
      String terms = String.join(",", varyingParts(column));
      return Optional.of(
          terms.isEmpty()
              ? read
              : read.mend(
                  "For seasons or other cycles, add %s.",
                  Options.EXPAND.to(Options.shellWord(terms), Json.line(terms))));
    }
    if (!foundWords) {
      return LookAlikes.equalNumbers(column);
    }
    Message encoded =
        Message.format(
            "The text column '%s' is one-hot encoded as a category with %s: %s.",
            name, Cells.count(column.levels().size(), "level"), Names.list(column.levels()));
    return Optional.of(
        column.levels().stream().allMatch(Dates::resembles)
            ? encoded.mend(
                "If these are dates, write them as in 2024-01-31 to have them read as days.")
            : encoded);
  }

  /**
   * The terms for the month, the weekday and the hour, but for any that is the same in all rows.
   */
  private static List<String> varyingParts(Column dates) {
    Map<String, ChronoField> fields = new LinkedHashMap<>();
    fields.put("month", ChronoField.MONTH_OF_YEAR);
    fields.put("weekday", ChronoField.DAY_OF_WEEK);
    fields.put("hour", ChronoField.HOUR_OF_DAY);
    fields.values().removeIf(field -> !varies(dates, field));
    if (!varies(dates, ChronoField.DAY_OF_MONTH)) {
      // The weekday of a monthly figure means nothing.
      fields.remove("weekday");
    }
    return fields.keySet().stream()
        .map(part -> part + "(" + FormulaParser.quoted(dates.name()) + ")")
        .toList();
  }

  private static boolean varies(Column dates, ChronoField field) {
    return Arrays.stream(dates.values())
            .filter(days -> !Double.isNaN(days))
            .mapToInt(days -> Dates.time(days).get(field))
            .distinct()
            .limit(2)
            .count()
        == 2;
  }
}
