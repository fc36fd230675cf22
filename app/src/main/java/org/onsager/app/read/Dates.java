package org.onsager.app.read;

import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.Month;
import java.time.YearMonth;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.onsager.core.Message;

/** Reads ISO dates and timestamps as days since 1970-01-01. A time without a zone is in UTC. */
final class Dates {
  private static final double SECONDS_PER_DAY = 86_400;

  /** With a space or a T before the time, and with slashes too, since the year comes first. */
  private static final Pattern ISO =
      Pattern.compile(
          "(?<year>\\d{4})(?<mark>[-/])(?<month>\\d\\d?)\\k<mark>(?<day>\\d\\d?)"
              + "(?:[Tt ](?<time>\\d?\\d:\\d\\d(?::\\d\\d(?:[.,]\\d{1,9})?)?)"
              + " ?(?:[Zz]|UTC|GMT|(?<zone>[-+]\\d\\d(?::?\\d\\d)?))?(?:\\[[^]]+])?)?");

  /** As in 31.01.2024, 31 Jan 2024 and 31-Jan-2024, which unlike 01/02/2024 have one reading. */
  private static final Pattern DAY_FIRST =
      Pattern.compile("(\\d\\d?)(?:\\.(\\d\\d?)\\.|[- ]([A-Za-z]{3,9})[- ])(\\d{4})( .*)?");

  private static final Pattern ANY =
      Pattern.compile(
          "(\\d{4}([-/])\\d\\d?\\2\\d\\d?|\\d\\d?([-/.])\\d\\d?\\3(19|20)\\d\\d|\\d\\d?/\\d\\d?/\\d\\d|\\d\\d?[-"
              + " ]\\p{L}{3}[- ](19|20)?\\d\\d)([Tt ]\\d?\\d:.*)?");

  private static final Pattern MONTH = Pattern.compile("(1[6-9]|2[01])\\d\\d-(0[1-9]|1[0-2])");

  private static final Pattern ZONED = Pattern.compile(":[\\d.,]+ ?[-+][0:]*[1-9]");

  private Dates() {}

  /**
   * Whether words are all months, as 2024-01 is. Only a whole column can tell them from seasons,
   * such as 2010-11 and 2011-12.
   */
  static boolean areMonths(List<String> words) {
    return words.stream().allMatch(word -> MONTH.matcher(word).matches())
        && words.stream()
            .anyMatch(
                word ->
                    (Integer.parseInt(word, 0, 4, 10) + 1) % 100
                        != Integer.parseInt(word, 5, 7, 10));
  }

  /** As {@link #days}, in a column that is known to hold dates: a month is then its first day. */
  static double daysOrMonth(String text) {
    return days(text.length() == 7 && MONTH.matcher(text).matches() ? text + "-01" : text);
  }

  /** NaN if the text is no date. */
  static double days(String text) {
    Matcher parts = ISO.matcher(text);
    if (!parts.matches() && !parts.reset(yearFirst(text)).matches()) {
      return Double.NaN;
    }
    try {
      long day =
          LocalDate.of(
                  Integer.parseInt(parts.group("year")),
                  Integer.parseInt(parts.group("month")),
                  Integer.parseInt(parts.group("day")))
              .toEpochDay();
      String time = parts.group("time");
      if (time == null) {
        return (double) day;
      }
      String padded = (time.indexOf(':') == 1 ? "0" : "") + time.replace(',', '.');
      String zone = parts.group("zone");
      double seconds =
          LocalTime.parse(padded).toNanoOfDay() / 1e9
              - (zone == null ? 0 : ZoneOffset.of(zone).getTotalSeconds());
      return day + seconds / SECONDS_PER_DAY;
    } catch (DateTimeException e) {
      return Double.NaN;
    }
  }

  /** The inverse of {@link #days}, to the second. */
  static LocalDateTime time(double days) {
    return LocalDateTime.ofEpochSecond(
        Math.floorDiv(Math.round(days * SECONDS_PER_DAY * 1000), 1000), 0, ZoneOffset.UTC);
  }

  /** Whether a timestamp gives a zone other than UTC. */
  static boolean isZoned(String text) {
    return text.indexOf(':') >= 0 && ZONED.matcher(text).find();
  }

  private static String yearFirst(String text) {
    Matcher parts = DAY_FIRST.matcher(text);
    if (!parts.matches()) {
      return text;
    }
    String month =
        parts.group(2) != null
            ? parts.group(2)
            : Arrays.stream(Month.values())
                .filter(each -> each.name().startsWith(parts.group(3).toUpperCase(Locale.ROOT)))
                .map(each -> Integer.toString(each.getValue()))
                .findFirst()
                .orElse("");
    return parts.group(4)
        + "-"
        + month
        + "-"
        + parts.group(1)
        + Objects.requireNonNullElse(parts.group(5), "");
  }

  /** Whether a person would take the text for a date, as with 31/01/2024 or 2024-02-30. */
  static boolean resembles(String text) {
    return ANY.matcher(text).matches();
  }

  static Message problem(String text) {
    return Message.of(Cells.quoted(text), " is not an ISO date.")
        .mend("Write it as in 2024-01-31 or 2024-01-31T09:30:00Z.");
  }

  /** Whether a number is a date without its hyphens, as 20240131 and 20240131093000 are. */
  static boolean isPacked(double value) {
    if (value != Math.rint(value)) {
      return false;
    }
    long date = (long) (value > 1e13 ? value / 1e6 : value > 1e11 ? value / 1e4 : value);
    int month = (int) (date / 100 % 100);
    return date >= 1800_00_00
        && date < 2200_00_00
        && month >= 1
        && month <= 12
        && YearMonth.of((int) (date / 10_000), month).isValidDay((int) (date % 100));
  }
}
