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
 *     {@code deviance}, {@code misclassification}, {@code auc}, {@code brier} and {@code
 *     concordance}
 * @param baseline the same for the model with no inputs
 * @param confusion for a classifier, the rows by true and then by predicted class; else empty
 * @param tenths the rows in ten parts of equal weight, from the highest prediction down; empty for
 *     survival and for several targets
 * @param roc for two classes that both occur, some points of the ROC curve from (0, 0) to (1, 1);
 *     else empty
 * @param notices what was done to the data, and anything else that the figures depend on
 */
public record Evaluation(
    long rows,
    Map<String, Double> metrics,
    Map<String, Double> baseline,
    Map<String, Map<String, Double>> confusion,
    List<Tenth> tenths,
    List<RocPoint> roc,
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
