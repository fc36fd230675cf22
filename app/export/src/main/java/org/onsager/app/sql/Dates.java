package org.onsager.app.sql;

import static org.onsager.app.sql.Query.real;
import static org.onsager.app.sql.Query.text;

import org.onsager.scorer.row.CalendarField;

/** The calendar as arithmetic, since no two databases share their functions for dates. */
final class Dates {
  private Dates() {}

  /** The days since 1970 of an ISO date, time or month without a zone; NULL for any other text. */
  static String days(Query query, String hint, String text) {
    String dated =
        "CASE WHEN "
            + text
            + " LIKE '____-__%' AND SUBSTR("
            + text
            + ", 6, 2) BETWEEN '01' AND '12' AND LTRIM("
            + text
            + ", '0123456789-:.T ') = '' THEN ";
    String year = query.define(hint + " year", dated + part(text, 1, 4) + " END");
    String month = query.define(hint + " month", dated + part(text, 6, 2) + " END");
    String day =
        query.define(
            hint + " day",
            dated
                + "CASE WHEN LENGTH("
                + text
                + ") = 7 THEN 1 WHEN SUBSTR("
                + text
                + ", 11) NOT LIKE '%-%' THEN "
                + part(text, 9, 2)
                + " + ("
                + part(text, 12, 2)
                + " * 3600 + "
                + part(text, 15, 2)
                + " * 60 + "
                + part(text, 18, 12)
                + ") / 86400 END END");
    return "("
        + newYear(year)
        + " + "
        + daysBefore("(" + month + " - 1)", leap(year))
        + " + "
        + day
        + " - 1)";
  }

  private static String part(String text, int from, int length) {
    return real("'0' || SUBSTR(" + text + ", " + from + ", " + length + ")");
  }

  /** The number, or the position of the level, as {@link CalendarField#of} has it. */
  static String field(Query query, CalendarField field, String days) {
    String milliseconds = "FLOOR(" + days + " * 86400000 + 0.5)";
    String day = query.define("day", "FLOOR(" + milliseconds + " / 86400000)");
    String weekday = "(" + day + " + 3 - 7 * FLOOR((" + day + " + 3) / 7))";
    return switch (field) {
      case YEAR -> year(query, day);
      case QUARTER -> "FLOOR(" + month(query, day) + " / 3)";
      case MONTH -> month(query, day);
      // An ISO week belongs to the year of its Thursday.
      case WEEK -> "FLOOR(" + sinceNewYear(query, "(" + day + " + 3 - " + weekday + ")") + " / 7)";
      case YEARDAY -> "(" + sinceNewYear(query, day) + " + 1)";
      case DAY ->
          "("
              + sinceNewYear(query, day)
              + " - "
              + daysBefore(month(query, day), leap(query, day))
              + ")";
      case WEEKDAY -> weekday;
      case HOUR -> "(FLOOR(" + milliseconds + " / 3600000) - 24 * " + day + ")";
    };
  }

  /** The day on which a year starts. 1970 had 477 leap years before it. */
  private static String newYear(String year) {
    return "(365 * (%1$s - 1970) + FLOOR((%1$s - 1) / 4) - FLOOR((%1$s - 1) / 100) + FLOOR((%1$s - 1) / 400) - 477)"
        .formatted(year);
  }

  /** 1 in a leap year, and else 0. */
  private static String leap(String year) {
    return "(" + newYear("(" + year + " + 1)") + " - " + newYear(year) + " - 365)";
  }

  private static String leap(Query query, String day) {
    return query.define("leap", leap(year(query, day)));
  }

  private static String year(Query query, String day) {
    String nearest = "FLOOR(" + day + " / 365.2425 + 1970.5)";
    return query.define(
        "year", nearest + " - CASE WHEN " + day + " < " + newYear(nearest) + " THEN 1 ELSE 0 END");
  }

  private static String sinceNewYear(Query query, String day) {
    return query.define("yearday", day + " - " + newYear(year(query, day)));
  }

  /** The days of a year before a month, which counts from 0. */
  private static String daysBefore(String month, String leap) {
    return "(FLOOR((367 * "
        + month
        + " + 5) / 12) - CASE WHEN "
        + month
        + " < 2 THEN 0 ELSE 2 - "
        + leap
        + " END)";
  }

  /** From 0. With February counted as 30 days, the months are evenly spaced. */
  private static String month(Query query, String day) {
    String since = sinceNewYear(query, day);
    return "FLOOR((12 * (%1$s + CASE WHEN %1$s < 59 + %2$s THEN 0 ELSE 2 - %2$s END) + 6) / 367)"
        .formatted(since, leap(query, day));
  }
}
