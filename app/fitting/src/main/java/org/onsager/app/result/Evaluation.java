package org.onsager.app.result;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;

/**
 * How well a model predicts labelled rows, beside the constant model. Every mean and share is
 * weighted by the rows' weights.
 *
 * @param rows how many were scored, each as often as its count says
 * @param metrics by name: {@code loss}, and where they apply {@code mse}, {@code mae}, {@code r2},
 *     {@code deviance}, {@code misclassification}, {@code auc}, {@code brier}, {@code concordance}
 *     and {@code gini}
 * @param baseline the same for the model with no inputs
 * @param confusion for a classifier, the rows by true and then by predicted class; else empty
 * @param tenths the rows in ten parts of equal weight, from the highest prediction down; empty for
 *     several targets. Survival rows have them at a horizon alone, and fewer if they are few
 * @param roc for two classes that both occur, some points of the ROC curve from (0, 0) to (1, 1);
 *     else empty
 * @param standardErrors of the metrics and the calibration, by the same names. With the fit's
 *     groups in the file, they allow for those
 * @param calibration {@code calibrationSlope}, which is 1 if the predictions are neither too bold
 *     nor too timid, and {@code calibrationIntercept}, which is 0 if they are right on the whole
 * @param by for each column that was asked for, its levels or bands
 * @param horizon the time at which a survival model has its {@code brier} and its tenths
 * @param notices what was done to the data, and anything else that the figures depend on
 */
public record Evaluation(
    long rows,
    Map<String, Double> metrics,
    Map<String, Double> baseline,
    Map<String, Map<String, Double>> confusion,
    List<Tenth> tenths,
    List<RocPoint> roc,
    Map<String, Double> standardErrors,
    Map<String, Double> calibration,
    Map<String, List<Level>> by,
    OptionalDouble horizon,
    List<String> notices) {
  /** Copies what it is given, and keeps its order. */
  public Evaluation {
    metrics = copy(metrics);
    baseline = copy(baseline);
    Map<String, Map<String, Double>> table = new LinkedHashMap<>(confusion);
    table.replaceAll((label, row) -> copy(row));
    confusion = copy(table);
    tenths = List.copyOf(tenths);
    roc = List.copyOf(roc);
    standardErrors = copy(standardErrors);
    calibration = copy(calibration);
    by = copy(by);
    notices = List.copyOf(notices);
  }

  /**
   * A tenth of the rows. Rows with equal predictions are shared out evenly.
   *
   * @param predicted the mean prediction. For two classes that is the positive one's probability,
   *     and for more the predicted one's; empty if the loss gives none
   * @param observed the mean label. For two classes that is the share of positives, and for more
   *     the share of right predictions
   * @param lift what is observed here, over what is in all rows; empty unless that is positive
   */
  public record Tenth(OptionalDouble predicted, double observed, OptionalDouble lift) {}

  /**
   * The rows of one level or band, with weighted totals. Two classes count the positives, ordered
   * classes sum their positions from 0, other classes count the right predictions, and survival
   * counts the events.
   *
   * @param weight their total weight, times any exposure
   * @param standardError of the actual total less the expected, if the model is right
   */
  public record Level(
      String at, long rows, double weight, double actual, double expected, double standardError) {}

  /** The shares of the negative and of the positive rows that lie above some threshold. */
  public record RocPoint(double falsePositiveRate, double truePositiveRate) {}

  /** By class, the share of its rows that are predicted as it; empty if it has none. */
  public Map<String, OptionalDouble> recall() {
    return hitsOver(label -> confusion.keySet().stream().mapToDouble(to -> cell(label, to)).sum());
  }

  /** By class, the share that is right of the rows predicted as it; empty if there are none. */
  public Map<String, OptionalDouble> precision() {
    return hitsOver(
        label -> confusion.keySet().stream().mapToDouble(from -> cell(from, label)).sum());
  }

  /** The same, with these notices before its own. */
  public Evaluation withNotices(List<String> first) {
    return new Evaluation(
        rows,
        metrics,
        baseline,
        confusion,
        tenths,
        roc,
        standardErrors,
        calibration,
        by,
        horizon,
        Stream.concat(first.stream(), notices.stream()).toList());
  }

  private double cell(String truth, String predicted) {
    return confusion.getOrDefault(truth, Map.of()).getOrDefault(predicted, 0.0);
  }

  private Map<String, OptionalDouble> hitsOver(ToDoubleFunction<String> totals) {
    Map<String, OptionalDouble> shares = new LinkedHashMap<>();
    for (String label : confusion.keySet()) {
      double total = totals.applyAsDouble(label);
      shares.put(
          label,
          total > 0 ? OptionalDouble.of(cell(label, label) / total) : OptionalDouble.empty());
    }
    return Collections.unmodifiableMap(shares);
  }

  private static <T> Map<String, T> copy(Map<String, T> map) {
    return Collections.unmodifiableMap(new LinkedHashMap<>(map));
  }
}
