package org.onsager.app.read;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import org.onsager.app.io.Json;
import org.onsager.app.io.Options;
import org.onsager.core.Message;
import org.onsager.scorer.row.CalendarField;
import org.onsager.scorer.row.DateStyle;
import org.onsager.scorer.row.IsoDates;

/**
 * Collects the dates of a column that are not ISO, in every order of day and month that all of them
 * allow, until the column is known.
 */
final class DateCollector {
  private static final String TIME = "[ h:mm[:ss] a][ H:mm[:ss[.SSS]]]";

  /** Points and names of months come in one order only. */
  private static final List<String> FORMS =
      List.of(
          "M/d/yyyy",
          "d/M/yyyy",
          "M/d/yy",
          "d/M/yy",
          "M-d-yyyy",
          "d-M-yyyy",
          "d.M.yy",
          "d-MMM-yy",
          "d MMM yy",
          "MMM d, yyyy",
          "MMMM d, yyyy");

  private record Reading(DateStyle style, ToDoubleFunction<String> reader, DoubleList days) {}

  private final DateStyle iso;
  private final Optional<String> given;
  private final BitSet rows = new BitSet();
  private List<Reading> readings = List.of();

  /** The last two digits of the years so far. */
  private final BitSet years = new BitSet();

  /** The first cell that two orders read differently. */
  private Optional<String> doubtful = Optional.empty();

  private boolean untried = true;

  DateCollector(Optional<String> given, boolean localClock) {
    this.iso = new DateStyle(Optional.empty(), DateStyle.USUAL_FIRST_YEAR, localClock);
    this.given = given;
  }

  /** Whether a given pattern may be this column's, so that it goes before any other reading. */
  boolean hasGivenPattern() {
    return given.isPresent() && (untried || !readings.isEmpty());
  }

  /** A cell's days if it is a date, which are provisional unless it is an ISO one; else NaN. */
  double take(int row, String text) {
    double days = hasGivenPattern() ? byPattern(row, text, given.stream()) : Double.NaN;
    untried = false;
    days = Double.isNaN(days) ? IsoDates.days(text, iso.localClock()) : days;
    return Double.isNaN(days) && Dates.resembles(text) && !hasGivenPattern()
        ? byPattern(
            row, text, given.isPresent() ? given.stream() : FORMS.stream().map(form -> form + TIME))
        : days;
  }

  private double byPattern(int row, String text, Stream<String> patterns) {
    List<Reading> open =
        !readings.isEmpty()
            ? readings
            : patterns
                .map(pattern -> iso.with(pattern, DateStyle.USUAL_FIRST_YEAR))
                .map(style -> new Reading(style, style.patternReader(), new DoubleList()))
                .toList();
    List<Reading> fitting = new ArrayList<>();
    double first = Double.NaN;
    for (Reading reading : open) {
      double days = reading.reader().applyAsDouble(text);
      if (!Double.isNaN(days)) {
        first = fitting.isEmpty() ? days : first;
        doubtful = days != first && doubtful.isEmpty() ? Optional.of(text) : doubtful;
        reading.days().add(days);
        fitting.add(reading);
      }
    }
    if (!fitting.isEmpty()) {
      readings = fitting;
      rows.set(row);
      years.set(Math.floorMod(CalendarField.YEAR.of(first), 100));
    }
    return first;
  }

  /** The fault of a column in which no cell settles the order. */
  Optional<Message> ambiguity() {
    return doubtful
        .filter(text -> readings.size() > 1)
        .map(
            text ->
                Message.format(
                        "%s may have the month or the day first, and no date in the column says"
                            + " which.",
                        Cells.quoted(text))
                    .mend(
                        "Name the form with %s or %s.",
                        setting(readings.get(0), text), setting(readings.get(1), text)));
  }

  private static Message.Setting setting(Reading reading, String text) {
    String whole = reading.style().pattern().orElseThrow();
    String pattern = text.contains(":") ? whole : Dates.shown(whole);
    return Options.DATE_FORMAT.to(Options.shellWord(pattern), Json.line(pattern));
  }

  /** Years of two digits are put in the hundred that keep them closest together. */
  DateStyle style() {
    if (readings.isEmpty()) {
      return iso;
    }
    DateStyle style = readings.get(0).style();
    if (!style.hasShortYears()) {
      return style;
    }
    int[] years = this.years.stream().toArray();
    int widest = 0;
    int middle = 0;
    for (int k = 0; k < years.length; k++) {
      int gap = (k + 1 < years.length ? years[k + 1] : years[0] + 100) - years[k];
      if (gap > widest) {
        widest = gap;
        middle = years[k] + (gap + 1) / 2;
      }
    }
    return style.with(style.pattern().orElseThrow(), 1900 + middle % 100);
  }

  /** Puts the final days in the place of the provisional ones. */
  void settle(double[] values) {
    DateStyle style = style();
    double[] days = readings.isEmpty() ? new double[0] : readings.get(0).days().joined();
    for (int k = 0, row = rows.nextSetBit(0); row >= 0; row = rows.nextSetBit(row + 1), k++) {
      values[row] = style.hasShortYears() ? style.inCentury(days[k]) : days[k];
    }
  }

  /** As {@link ColumnCollector#knowledge}. */
  int knowledge() {
    return (readings.isEmpty() ? 0 : 1 + FORMS.size() - readings.size())
        + years.cardinality()
        + (doubtful.isPresent() ? 1 : 0)
        + (untried ? 0 : 1);
  }

  /** As {@link ColumnCollector#forgetRows}. */
  void forgetRows() {
    rows.clear();
    readings.forEach(reading -> reading.days().drain());
  }
}
