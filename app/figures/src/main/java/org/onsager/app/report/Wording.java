package org.onsager.app.report;

import java.util.List;
import java.util.Locale;
import java.util.OptionalDouble;
import org.onsager.core.Message;
import org.onsager.core.Numbers;
import org.onsager.core.function.Metric;
import org.onsager.core.validation.Risk;

/** Numbers and lists as they stand in a sentence. */
final class Wording {
  private static final int LONGEST_NAME = 40;

  private Wording() {}

  /** A {@linkplain Message#format template} with values, of which none is a setting. */
  static String format(String template, Object... values) {
    return Message.format(template, values).toString();
  }

  /** The words if they apply, and otherwise none. */
  static String when(boolean applies, String template, Object... values) {
    return applies ? format(template, values) : "";
  }

  /** Three digits, but never fewer than the whole part has. */
  static String number(double value) {
    if (!Double.isFinite(value)) {
      return Double.isNaN(value) ? "undefined" : value > 0 ? "∞" : "-∞";
    }
    double size = Math.abs(value);
    return size >= 1000 && size < 1e9 ? count(Math.round(value)) : Numbers.rounded(value, 3);
  }

  static String count(long value) {
    return String.format(Locale.ROOT, "%,d", value);
  }

  static String count(long value, String noun) {
    return count(value) + " " + noun + (value == 1 ? "" : "s");
  }

  /** A number with enough digits, up to six, to show how far it is from another. */
  static String apart(double value, double other) {
    double digits =
        Math.floor(Math.log10(Math.abs(value)))
            - Math.floor(Math.log10(Math.abs(value - other)))
            + 2;
    return digits > 3 && value != other
        ? Numbers.rounded(value, (int) Math.min(6, digits))
        : number(value);
  }

  static String range(double low, double high) {
    return apart(low, high) + " to " + apart(high, low);
  }

  /** A share as percentage points. */
  static String points(double share) {
    return String.format(Locale.ROOT, "%.1f", 100 * share);
  }

  /** The clause "loss is 0.12 (standard error 0.03)". */
  static String risk(Risk risk) {
    String value = apart(risk.value(), risk.value() + 10 * risk.standardError().orElse(0));
    return metric(risk.metric()) + " is " + value + standardError(risk);
  }

  /** What follows a risk's value, if its standard error is known. */
  static String standardError(Risk risk) {
    OptionalDouble error = risk.standardError();
    return error.isEmpty()
        ? ""
        : " (standard error " + Numbers.rounded(error.getAsDouble(), 2) + ")";
  }

  /** Two digits, and more where those would round up to all. */
  static String percent(double share) {
    return Numbers.rounded(100 * share, share >= 0.99 ? 4 : 2) + "%";
  }

  /** A level that was given, which is not rounded. */
  static String level(double share) {
    return Numbers.rounded(100 * share, 10) + "%";
  }

  /** A user's name for something, cut short so that it cannot fill the screen. */
  static String name(String name) {
    return name.codePointCount(0, name.length()) <= LONGEST_NAME
        ? name
        : name.substring(0, name.offsetByCodePoints(0, LONGEST_NAME - 1)) + "…";
  }

  static String list(List<String> items) {
    int last = items.size() - 1;
    return last < 1
        ? String.join("", items)
        : String.join(", ", items.subList(0, last)) + " and " + items.get(last);
  }

  static String metric(Metric metric) {
    return metric(metric.toString());
  }

  /** A metric's key in words. */
  static String metric(String key) {
    return switch (key) {
      case "mse" -> "mean squared error";
      case "mae" -> "mean absolute error";
      case "r2" -> "R²";
      case "auc" -> "AUC";
      case "brier" -> "Brier score";
      default -> key;
    };
  }
}
