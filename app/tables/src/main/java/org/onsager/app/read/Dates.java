package org.onsager.app.read;

import java.time.LocalDateTime;
import java.time.YearMonth;
import java.time.ZoneOffset;
import java.util.List;
import java.util.regex.Pattern;
import org.onsager.app.io.Options;
import org.onsager.core.Message;
import org.onsager.scorer.row.DateStyle;
import org.onsager.scorer.row.IsoDates;

/** Tells dates from what only looks like them. */
final class Dates {
  private static final double SECONDS_PER_DAY = 86_400;

  private static final Pattern ANY =
      Pattern.compile(
          "(\\d{4}([-/])\\d\\d?\\2\\d\\d?|\\d\\d?([-/.])\\d\\d?\\3(1[89]|2[01])\\d\\d|\\d\\d?/\\d\\d?/\\d\\d|\\d\\d\\.\\d\\d\\.\\d\\d|\\d\\d?[-"
              + " ]\\p{L}{3}[- ](19|20)?\\d\\d|[JFMASOND][a-z]{2,8} \\d\\d?, \\d{4})([Tt"
              + " ]\\d?\\d:.*)?");

  private Dates() {}

  /**
   * Whether words are all months, as 2024-01 is. Only a whole column can tell them from seasons,
   * such as 2010-11 and 2011-12.
   */
  static boolean areMonths(List<String> words) {
    return words.stream().allMatch(IsoDates::isMonth)
        && words.stream()
            .anyMatch(
                word ->
                    (Integer.parseInt(word, 0, 4, 10) + 1) % 100
                        != Integer.parseInt(word, 5, 7, 10));
  }

  /** The inverse of {@link IsoDates#days}, to the second. */
  static LocalDateTime time(double days) {
    return LocalDateTime.ofEpochSecond(
        Math.floorDiv(Math.round(days * SECONDS_PER_DAY * 1000), 1000), 0, ZoneOffset.UTC);
  }

  /** Whether a person would take the text for a date, as with 31/01/2024 or 2024-02-30. */
  static boolean resembles(String text) {
    return ANY.matcher(text).matches();
  }

  static Message problem(String text, DateStyle style) {
    return Message.format(
            "%s is not a date%s.",
            Cells.quoted(text),
            style.pattern().map(pattern -> " in the form " + shown(pattern)).orElse(""))
        .mend(
            "Write it as in 2024-01-31 or 2024-01-31T09:30:00Z, or name its form with %s.",
            Options.DATE_FORMAT);
  }

  /** A pattern without what is optional in it. */
  static String shown(String pattern) {
    return pattern.replaceFirst("\\[.*", "");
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
