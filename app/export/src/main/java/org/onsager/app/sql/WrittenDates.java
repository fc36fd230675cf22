package org.onsager.app.sql;

import static org.onsager.app.sql.Query.text;

import java.time.Month;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.onsager.scorer.row.DateStyle;

/** Rewrites dates such as 3/17/2024 or 17 Mar 2024 in ISO form, with functions of text alone. */
final class WrittenDates {
  /** A day, a month and a year in any order, and then perhaps a time. */
  private static final Pattern FORM =
      Pattern.compile("([dMyu])\\1*+([-/., ]*)([dMyu])\\3*+[-/., ]*([dMyu])\\4*+");

  private static final String DIGITS = "'0123456789'";
  private static final String MARKS = "'-/., '";

  private WrittenDates() {}

  /** The text as it is, unless it has the column's own form or one that any column may have. */
  static String iso(Query query, String hint, String cell, DateStyle style) {
    Matcher form = FORM.matcher(style.pattern().orElse(""));
    String order =
        form.lookingAt() ? (form.group(1) + form.group(3) + form.group(4)).replace('u', 'y') : "";
    boolean own = "dMy".chars().allMatch(letter -> order.indexOf(letter) >= 0);
    String rest =
        own && form.group(2).isEmpty()
            ? parted(query, hint, cell, form)
            : numberedMonths(query, hint, cell);
    List<String> fields = new ArrayList<>();
    for (int k = 0; k < 3; k++) {
      String start = "LTRIM(" + rest + ", " + MARKS + ")";
      rest = "LTRIM(" + start + ", " + DIGITS + ")";
      fields.add(
          query.define(
              hint + " field",
              "SUBSTR(%1$s, 1, LENGTH(%1$s) - LENGTH(%2$s))".formatted(start, rest)));
      rest = query.define(hint + " rest", rest);
    }
    // As in 31.01.2024 and 31 Jan 2024. With slashes or dashes alone, the month might be first.
    String dayFirst =
        "(%1$s LIKE '%%.%%.%%' OR LTRIM(UPPER(%1$s), '0123456789- ') BETWEEN 'A' AND 'T')";
    return query.define(
        hint + " iso",
        "COALESCE(CASE"
            + (own ? reading(fields, order, style, "") : "")
            + reading(fields, "yMd", DateStyle.ISO, "")
            + reading(fields, "dMy", DateStyle.ISO, " AND " + dayFirst.formatted(cell))
            + " END || "
            + time(query, hint, rest)
            + ", "
            + cell
            + ")");
  }

  /** A branch of a CASE, for three fields in this order. */
  private static String reading(
      List<String> fields, String order, DateStyle style, String condition) {
    String year = fields.get(order.indexOf('y'));
    String month = fields.get(order.indexOf('M'));
    String day = fields.get(order.indexOf('d'));
    int first = style.firstYear();
    String century =
        style.hasShortYears()
            ? "CASE WHEN %s < '%s' THEN '%s' ELSE '%s' END || "
                .formatted(year, String.valueOf(first).substring(2), first / 100 + 1, first / 100)
            : "";
    return " WHEN LENGTH(%s) = %s AND LENGTH(%s) IN (1, 2) AND LENGTH(%s) IN (1, 2)%s THEN "
            .formatted(year, style.hasShortYears() ? 2 : 4, month, day, condition)
        + century
        + String.join(" || '-' || ", year, padded(month), padded(day));
  }

  /** Puts dashes into a date such as 20240131. */
  private static String parted(Query query, String hint, String cell, Matcher form) {
    return query.define(
        hint + " parted",
        "CASE WHEN %1$s LIKE '____-__%%' THEN %1$s ELSE SUBSTR(%1$s, 1, %2$s) || '-' || SUBSTR(%1$s, %2$s + 1, %3$s - %2$s) || '-' || SUBSTR(%1$s, %3$s + 1) END"
            .formatted(cell, form.start(3), form.start(4)));
  }

  private static String numberedMonths(Query query, String hint, String cell) {
    String numbered = cell;
    // Two layers, since an old SQLite parses only so many calls within each other.
    for (boolean whole : new boolean[] {true, false}) {
      String replaced = "UPPER(" + numbered + ")";
      for (Month month : Month.values()) {
        String name = whole ? month.name() : month.name().substring(0, 3);
        replaced = "REPLACE(" + replaced + ", " + text(name) + ", '" + month.getValue() + "')";
      }
      numbered =
          query.define(
              hint + " months",
              "CASE WHEN LOWER(%1$s) = UPPER(%1$s) THEN %1$s ELSE %2$s END"
                  .formatted(numbered, replaced));
    }
    return numbered;
  }

  private static String padded(String digits) {
    return "SUBSTR('0' || %1$s, LENGTH(%1$s))".formatted(digits);
  }

  /** What follows the date, with an hour of two digits on a clock of 24. */
  private static String time(Query query, String hint, String rest) {
    String clock =
        query.define(
            hint + " clock",
            "UPPER(CASE WHEN %1$s LIKE ' _:%%' THEN ' 0' || SUBSTR(%1$s, 2) ELSE %1$s END)"
                .formatted(rest));
    StringBuilder hours = new StringBuilder();
    for (int hour = 0; hour < 24; hour++) {
      String twelve = String.valueOf(100 + (hour + 11) % 12 + 1).substring(1);
      hours.append(" WHEN '" + twelve + (hour < 12 ? "AM" : "PM"));
      hours.append("' THEN '" + String.valueOf(100 + hour).substring(1) + "'");
    }
    return "CASE WHEN %1$s LIKE ' __:__%% _M' THEN ' ' || CASE SUBSTR(%1$s, 2, 2) || SUBSTR(%1$s, LENGTH(%1$s) - 1)%2$s END || SUBSTR(%1$s, 4, LENGTH(%1$s) - 6) ELSE %1$s END"
        .formatted(clock, hours);
  }
}
