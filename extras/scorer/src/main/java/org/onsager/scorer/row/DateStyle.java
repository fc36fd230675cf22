package org.onsager.scorer.row;

import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalQueries;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.function.ToDoubleFunction;

/**
 * How a column writes dates, which are read as days since 1970-01-01. ISO dates are always read.
 *
 * @param pattern as {@link DateTimeFormatter} takes it
 * @param firstYear the first of the hundred that a year of two digits can be
 * @param localClock whether a time with a zone is read as its own clock shows it, and not in UTC
 */
public record DateStyle(Optional<String> pattern, int firstYear, boolean localClock) {
  /** Where a pattern by itself starts the years of two digits. */
  public static final int USUAL_FIRST_YEAR = 2000;

  /** ISO dates alone, in UTC. */
  public static final DateStyle ISO = new DateStyle(Optional.empty(), USUAL_FIRST_YEAR, false);

  /** Throws an {@link IllegalArgumentException} if the text is no pattern. */
  public static DateTimeFormatter formatter(String pattern) {
    return new DateTimeFormatterBuilder()
        .parseCaseInsensitive()
        .appendPattern(pattern)
        .parseDefaulting(ChronoField.ERA, 1)
        .toFormatter(Locale.ENGLISH)
        .withResolverStyle(ResolverStyle.STRICT);
  }

  /** The same clock with another pattern. */
  public DateStyle with(String other, int first) {
    return new DateStyle(Optional.of(other), first, localClock);
  }

  /** Whether its pattern leaves out the century. */
  public boolean hasShortYears() {
    return pattern.filter(text -> text.matches("[^uy]*(uu|yy)[^uy]*")).isPresent();
  }

  /** Reads a cell by the pattern, or else as an ISO date or month; NaN if it is neither. */
  public ToDoubleFunction<String> reader() {
    ToDoubleFunction<String> own = patternReader();
    return text -> {
      double days = own.applyAsDouble(text);
      return Double.isNaN(days)
          ? IsoDates.days(IsoDates.isMonth(text) ? text + "-01" : text, localClock)
          : days;
    };
  }

  /** Reads a cell by the pattern alone. */
  public ToDoubleFunction<String> patternReader() {
    if (pattern.isEmpty()) {
      return text -> Double.NaN;
    }
    DateTimeFormatter formatter = formatter(pattern.get());
    boolean shortYears = hasShortYears();
    return text -> {
      try {
        double days = days(formatter.parse(text));
        return shortYears ? inCentury(days) : days;
      } catch (DateTimeException e) {
        return Double.NaN;
      }
    };
  }

  /** A month without a day is its first. */
  private double days(TemporalAccessor parsed) {
    LocalDate date =
        parsed.isSupported(ChronoField.DAY_OF_MONTH)
            ? LocalDate.from(parsed)
            : LocalDate.of(parsed.get(ChronoField.YEAR), parsed.get(ChronoField.MONTH_OF_YEAR), 1);
    LocalTime time = parsed.query(TemporalQueries.localTime());
    // An hour of twelve without its half of the day would pass for midnight.
    if (time == null && parsed.isSupported(ChronoField.HOUR_OF_AMPM)) {
      return Double.NaN;
    }
    LocalTime clock = Objects.requireNonNullElse(time, LocalTime.MIDNIGHT);
    ZoneId zone = localClock ? null : parsed.query(TemporalQueries.zone());
    int offset = zone == null ? 0 : zone.getRules().getOffset(date.atTime(clock)).getTotalSeconds();
    return date.toEpochDay() + (clock.toNanoOfDay() / 1e9 - offset) / IsoDates.SECONDS_PER_DAY;
  }

  /** Moves a time that was read from the {@link #USUAL_FIRST_YEAR} into this style's years. */
  public double inCentury(double days) {
    LocalDate date = LocalDate.ofEpochDay((long) Math.floor(days));
    return date.getYear() < firstYear + 100
        ? days
        : days - (double) (date.toEpochDay() - date.minusYears(100).toEpochDay());
  }
}
