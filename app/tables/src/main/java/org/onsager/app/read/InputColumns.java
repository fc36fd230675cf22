package org.onsager.app.read;

import java.util.Optional;
import org.onsager.app.data.ColumnReading;
import org.onsager.app.data.ColumnReading.Kind;
import org.onsager.app.io.Options;
import org.onsager.core.Message;
import org.onsager.scorer.row.Amount;
import org.onsager.scorer.row.DateStyle;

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
              ? Dates.problem(first, DateStyle.ISO).within(subject, " seems to hold dates, but ")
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

  static ColumnReading reading(
      Column column, long gaps, Optional<Amount> amount, Optional<DateStyle> dates) {
    Kind kind =
        column.isText()
            ? Kind.CATEGORY
            : column.dates() ? Kind.DATE : amount.isPresent() ? Kind.AMOUNT : Kind.NUMBER;
    String detail =
        column.isText()
            ? Cells.count(column.levels().size(), "level")
            : amount
                .map(Amount::unit)
                .or(() -> dates.flatMap(DateStyle::pattern).map(Dates::shown))
                .orElse("");
    return new ColumnReading(column.name(), kind, detail, gaps);
  }
}
