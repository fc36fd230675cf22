package org.onsager.app.cli;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.onsager.app.Model;
import org.onsager.app.PredictedRow;
import org.onsager.app.Prediction;
import org.onsager.app.result.Explanation;
import org.onsager.app.result.PredictionInterval;
import org.onsager.core.Numbers;

/**
 * The columns that {@code predict} writes for a model. A value for each class, target or time is
 * one nested cell in JSON, and elsewhere a column for each, named {@code key=label}.
 */
final class PredictionColumns {
  private final Map<String, Function<Prediction, Object>> columns = new LinkedHashMap<>();
  private final boolean nested;

  PredictionColumns(
      Model model, List<Double> times, boolean interval, boolean explain, Format format) {
    this.nested = format == Format.JSON;
    List<String> labels = model.labels();
    if (!labels.isEmpty() && model.classes().isEmpty() && !model.hasProbabilities()) {
      addEach("prediction", "prediction", labels, Prediction::outputs);
      if (interval) {
        addEnd("low", labels, PredictionInterval::low);
        addEnd("high", labels, PredictionInterval::high);
      }
      if (explain) {
        addExplanations(model, labels);
      }
      return;
    }
    columns.put(
        "prediction",
        row -> row.label().map(Labels::typed).orElse(row.number().orElse(Double.NaN)));
    columns.put("link", Prediction::link);
    if (model.hasProbabilities()) {
      columns.put("probability", row -> row.probability().orElseThrow());
      addEach(
          "probabilities",
          "probability",
          model.thresholds().isEmpty() ? labels : model.classLabels(),
          Prediction::probabilities);
    }
    if (interval) {
      columns.put("low", row -> row.interval().orElseThrow().low());
      columns.put("high", row -> row.interval().orElseThrow().high());
    }
    if (nested && !times.isEmpty()) {
      columns.put("survival", Prediction::survival);
    } else {
      for (int k = 0; k < times.size(); k++) {
        int time = k;
        columns.put("survival=" + Numbers.exact(times.get(k)), row -> row.survival().get(time));
      }
    }
    if (explain) {
      columns.put("base", row -> row.explanation().orElseThrow().base());
      addOffset(model);
      if (nested) {
        columns.put("explain", row -> row.explanation().orElseThrow().shares());
      } else {
        addShares(model, "explain=", row -> row.explanation().orElseThrow());
      }
    }
  }

  private void addEnd(String key, List<String> targets, Function<PredictionInterval, Double> end) {
    addEach(key, key, targets, row -> byLabel(targets, row.intervals(), end));
  }

  private void addExplanations(Model model, List<String> targets) {
    addEach(
        "base", "base", targets, row -> byLabel(targets, row.explanations(), Explanation::base));
    addOffset(model);
    if (nested) {
      columns.put("explain", row -> byLabel(targets, row.explanations(), Explanation::shares));
    } else {
      for (int k = 0; k < targets.size(); k++) {
        int target = k;
        addShares(model, "explain=" + targets.get(k) + ":", row -> row.explanations().get(target));
      }
    }
  }

  private void addOffset(Model model) {
    if (model.hasOffset()) {
      columns.put("offset", row -> row.explanations().get(0).offset());
    }
  }

  private void addShares(Model model, String prefix, Function<Prediction, Explanation> part) {
    for (String input : model.explained()) {
      columns.put(
          prefix + input, row -> Objects.requireNonNull(part.apply(row).shares().get(input)));
    }
  }

  private static <T, V> Map<String, V> byLabel(
      List<String> labels, List<T> parts, Function<T, V> value) {
    Map<String, V> named = new LinkedHashMap<>();
    labels.forEach(label -> named.put(label, value.apply(parts.get(named.size()))));
    return named;
  }

  private void addEach(
      String whole,
      String prefix,
      List<String> labels,
      Function<Prediction, Map<String, Double>> values) {
    if (nested && !labels.isEmpty()) {
      columns.put(whole, values::apply);
    } else {
      labels.forEach(
          label ->
              columns.put(
                  prefix + "=" + label,
                  row -> Objects.requireNonNull(values.apply(row).get(label))));
    }
  }

  Set<String> names() {
    return columns.keySet();
  }

  /** The kept cells, and then these columns, which are null where the row has no prediction. */
  List<@Nullable Object> cells(PredictedRow row) {
    List<@Nullable Object> cells = new ArrayList<>(row.kept());
    for (Function<Prediction, Object> column : columns.values()) {
      Object cell = row.prediction().map(column).orElse(null);
      // A relative hazard may overflow where its link is sound, and is then left empty.
      cells.add(cell instanceof Double number && number.isInfinite() ? null : cell);
    }
    return cells;
  }
}
