package org.onsager.app.report;

import java.util.List;
import java.util.Locale;
import java.util.OptionalDouble;
import org.onsager.app.model.FittedModel;
import org.onsager.core.Message;
import org.onsager.core.Numbers;
import org.onsager.core.function.Metric;
import org.onsager.core.function.Responses;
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
    return number(value, 3);
  }

  static String number(double value, int digits) {
    if (!Double.isFinite(value)) {
      return Double.isNaN(value) ? "undefined" : value > 0 ? "∞" : "-∞";
    }
    double size = Math.abs(value);
    return size >= 1000 && size < 1e15 ? count(Math.round(value)) : Numbers.rounded(value, digits);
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
    return digits > 3 && value != other && (Math.abs(value) < 1000 || Math.abs(value - other) < 10)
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
  static String risk(Risk risk, FittedModel model) {
    double value = inUnits(risk.metric(), risk.value());
    return metric(risk.metric(), model)
        + " is "
        + apart(value, value + 10 * error(risk).orElse(0))
        + standardError(risk);
  }

  /** The same as a figure: "RMSE 0.1234 (standard error 0.03)". */
  static String figure(Risk risk, FittedModel model) {
    return metric(risk.metric(), model)
        + " "
        + number(inUnits(risk.metric(), risk.value()), 4)
        + standardError(risk);
  }

  /** A mean squared error is told as its root, which is in the target's units. */
  static double inUnits(Metric metric, double value) {
    return metric == Metric.MSE ? Math.sqrt(value) : value;
  }

  /** That of a root is by the delta method. */
  private static OptionalDouble error(Risk risk) {
    return risk.standardError().stream()
        .map(
            error ->
                risk.metric() == Metric.MSE && error > 0
                    ? error / (2 * Math.sqrt(risk.value()))
                    : error)
        .findFirst();
  }

  private static String standardError(Risk risk) {
    OptionalDouble error = error(risk);
    return error.isEmpty()
        ? ""
        : " (standard error "
            + number(Double.parseDouble(Numbers.rounded(error.getAsDouble(), 2)))
            + ")";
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

  /** The first few of the items, and how many more there are. */
  static String list(List<String> items, int most) {
    return items.size() <= most + 1
        ? list(items)
        : String.join(", ", items.subList(0, most))
            + " and "
            + count(items.size() - most)
            + " more";
  }

  /** The name of a model's metric {@linkplain #inUnits as it is told}. */
  static String metric(Metric metric, FittedModel model) {
    return switch (metric) {
      case MSE -> model.fits(Responses.Kind.QUANTITIES) ? "RMSE over all targets" : "RMSE";
      case LOSS -> model.criterion().spec().name() + " loss";
      default -> metric(metric.toString());
    };
  }

  /** A metric's key in words. */
  static String metric(String key) {
    return switch (key) {
      case "mse" -> "mean squared error";
      case "mae" -> "mean absolute error";
      case "r2" -> "R²";
      case "auc" -> "AUC";
      case "brier" -> "Brier score";
      case "gini" -> "Gini index";
      case "calibrationSlope" -> "calibration slope";
      case "calibrationIntercept" -> "calibration intercept";
      default -> key;
    };
  }
}
