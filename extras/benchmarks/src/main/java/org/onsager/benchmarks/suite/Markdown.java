package org.onsager.benchmarks.suite;

import java.util.DoubleSummaryStatistics;
import java.util.Locale;
import org.onsager.benchmarks.accuracy.Rule;
import org.onsager.benchmarks.contest.Attempt;
import org.onsager.benchmarks.contest.Result;
import org.onsager.core.Numbers;

/** Prints tables row by row, so that a long run shows its progress. */
final class Markdown {
  private Markdown() {}

  /** The titles are written as they are printed, with bars between them. */
  static void header(String titles) {
    System.out.println();
    row(titles);
    System.out.println("|" + "---|".repeat(titles.split("\\|", -1).length));
  }

  static void row(String... cells) {
    System.out.println("| " + String.join(" | ", cells) + " |");
  }

  static String code(String text) {
    return "`" + text + "`";
  }

  /** Three significant digits. */
  static String number(double value) {
    return Double.isFinite(value) ? Numbers.rounded(value, 3) : "";
  }

  static String ratio(double value) {
    return Double.isFinite(value)
        ? String.format(Locale.ROOT, value < 1 ? "%.2f" : "%.1f", value)
        : "";
  }

  static String percent(DoubleSummaryStatistics shares) {
    return shares.getCount() == 0
        ? ""
        : String.format(Locale.ROOT, "%.1f%%", 100 * shares.getAverage());
  }

  static String megabytes(double bytes) {
    return Long.toString(Math.round(bytes / 1e6));
  }

  static String verdict(boolean yes) {
    return yes ? "yes" : "no";
  }

  static String seconds(Attempt attempt) {
    return attempt.finished()
        ? number(attempt.seconds())
        : "over " + (long) attempt.seconds() + " s";
  }

  static String accuracy(Attempt attempt, Rule rule) {
    return attempt.finished() ? rule.describe(attempt.measure().getAsDouble()) : "";
  }

  static String peak(Result result) {
    return result.footprint().map(footprint -> megabytes(footprint.resident())).orElse("");
  }
}
