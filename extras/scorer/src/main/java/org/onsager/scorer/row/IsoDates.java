package org.onsager.scorer.row;

import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.Month;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads ISO dates and timestamps as days since 1970-01-01. A time without a zone is in UTC. */
public final class IsoDates {
  static final double SECONDS_PER_DAY = 86_400;

  /** With a space or a T before the time, and with slashes too, since the year comes first. */
  private static final Pattern ISO =
      Pattern.compile(
          "(?<year>\\d{4})(?<mark>[-/])(?<month>\\d\\d?)\\k<mark>(?<day>\\d\\d?)"
              + "(?:[Tt ](?<time>\\d?\\d:\\d\\d(?::\\d\\d(?:[.,]\\d{1,9})?)?)"
              + " ?(?:[Zz]|UTC|GMT|(?<zone>[-+]\\d\\d(?::?\\d\\d)?))?(?:\\[[^]]+])?)?");

  /** As in 31.01.2024, 31 Jan 2024 and 31-Jan-2024, which unlike 01/02/2024 have one reading. */
  private static final Pattern DAY_FIRST =
      Pattern.compile("(\\d\\d?)(?:\\.(\\d\\d?)\\.|[- ]([A-Za-z]{3,9})[- ])(\\d{4})( .*)?");

  private static final Pattern MONTH = Pattern.compile("(1[6-9]|2[01])\\d\\d-(0[1-9]|1[0-2])");

  private IsoDates() {}

  /** Whether it is written as 2024-01 is. */
  public static boolean isMonth(String text) {
    return text.length() == 7 && MONTH.matcher(text).matches();
  }

  /** As {@link #days}, in a column that is known to hold dates: a month is then its first day. */
  public static double daysOrMonth(String text) {
    return days(isMonth(text) ? text + "-01" : text);
  }

  /** NaN if the text is no date. */
  public static double days(String text) {
    return days(text, false);
  }

  /** The same, or else by the time that the text's own clock shows. */
  public static double days(String text, boolean localClock) {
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
              - (zone == null || localClock ? 0 : ZoneOffset.of(zone).getTotalSeconds());
      return day + seconds / SECONDS_PER_DAY;
    } catch (DateTimeException e) {
      return Double.NaN;
    }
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
    String time = Objects.requireNonNullElse(parts.group(5), "");
    return String.join("-", parts.group(4), month, parts.group(1)) + time;
  }
}
