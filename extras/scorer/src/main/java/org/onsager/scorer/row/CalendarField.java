package org.onsager.scorer.row;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A field of the Gregorian calendar or the clock, in UTC, of a number of days since 1970-01-01. */
public enum CalendarField {
  YEAR,
  QUARTER,
  MONTH,
  WEEK,
  YEARDAY,
  DAY,
  WEEKDAY,
  HOUR;

  /** Some 27,000 years either way. */
  public static final double MAX_DAYS = 1e7;

  private static final long MILLISECONDS_PER_HOUR = 3_600_000;
  private static final long MILLISECONDS_PER_DAY = 24 * MILLISECONDS_PER_HOUR;

  /** The field with this name in lower case. */
  public static Optional<CalendarField> named(String name) {
    return Stream.of(values())
        .filter(field -> field.name().toLowerCase(Locale.ROOT).equals(name))
        .findFirst();
  }

  /** A category's levels in order; none if the field is a number. */
  public List<String> levels() {
    return switch (this) {
      case YEAR, YEARDAY -> List.of();
      case QUARTER -> numbered("Q", 1, 4);
      case MONTH ->
          List.of(
              "Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec");
      case WEEK -> numbered("", 1, 53);
      case DAY -> numbered("", 1, 31);
      case WEEKDAY -> List.of("Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun");
      case HOUR -> numbered("", 0, 23);
    };
  }

  private static List<String> numbered(String prefix, int first, int last) {
    return IntStream.rangeClosed(first, last).mapToObj(k -> prefix + k).toList();
  }

  /** The number, or the position of the level. */
  public int of(double days) {
    // A whole hour is no exact fraction of a day, so the time is rounded to a millisecond.
    long milliseconds = Math.round(days * MILLISECONDS_PER_DAY);
    int day = (int) Math.floorDiv(milliseconds, MILLISECONDS_PER_DAY);
    int weekday = Math.floorMod(day + 3, 7);
    return switch (this) {
      case YEAR -> year(day);
      case QUARTER -> month(day) / 3;
      case MONTH -> month(day);
      // An ISO week belongs to the year of its Thursday.
      case WEEK -> sinceNewYear(day - weekday + 3) / 7;
      case YEARDAY -> sinceNewYear(day) + 1;
      case DAY -> sinceNewYear(day) - daysBefore(month(day), year(day));
      case WEEKDAY -> weekday;
      case HOUR ->
          (int) (Math.floorMod(milliseconds, MILLISECONDS_PER_DAY) / MILLISECONDS_PER_HOUR);
    };
  }

  /** The day on which a year starts. 1970 had 477 leap years before it. */
  private static int newYear(int year) {
    int past = year - 1;
    return 365 * (year - 1970)
        + (Math.floorDiv(past, 4) - Math.floorDiv(past, 100) + Math.floorDiv(past, 400) - 477);
  }

  private static int year(int day) {
    int nearest = 1970 + (int) Math.round(day / 365.2425);
    return day < newYear(nearest) ? nearest - 1 : nearest;
  }

  private static int sinceNewYear(int day) {
    return day - newYear(year(day));
  }

  /** The days of a year before a month, which counts from 0. */
  private static int daysBefore(int month, int year) {
    int shortfall = month < 2 ? 0 : 367 - (newYear(year + 1) - newYear(year));
    return (367 * month + 5) / 12 - shortfall;
  }

  private static int month(int day) {
    int month = sinceNewYear(day) / 31;
    return sinceNewYear(day) >= daysBefore(month + 1, year(day)) ? month + 1 : month;
  }
}
