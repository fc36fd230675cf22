package org.onsager.app.cli;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.onsager.app.Model;
import org.onsager.app.PredictedRow;
import org.onsager.app.Prediction;
import org.onsager.core.Numbers;

/**
 * The columns that {@code predict} writes for a model. A value for each class, target or time is
 * one nested cell in JSON, and elsewhere a column for each, named {@code key=label}.
 */
final class PredictionColumns {
  private final Map<String, Function<Prediction, Object>> columns = new LinkedHashMap<>();
  private final boolean nested;

  PredictionColumns(Model model, List<Double> times, Format format) {
    this.nested = format == Format.JSON;
    List<String> labels =
        List.copyOf(
            model.outputs().isEmpty() ? model.classes().keySet() : model.outputs().keySet());
    if (!model.outputs().isEmpty() && !model.hasProbabilities()) {
      addEach("prediction", "prediction", labels, Prediction::outputs);
      return;
    }
    columns.put("prediction", row -> row.label().map(Labels::typed).orElse(row.value()));
    columns.put("link", Prediction::link);
    if (model.hasProbabilities()) {
      columns.put("probability", row -> row.probability().orElseThrow());
      addEach("probabilities", "probability", labels, Prediction::probabilities);
    }
    if (nested && !times.isEmpty()) {
      columns.put("survival", Prediction::survival);
    } else {
      IntStream.range(0, times.size())
          .forEach(
              k ->
                  columns.put(
                      "survival=" + Numbers.exact(times.get(k)), row -> row.survival().get(k)));
    }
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
    columns.values().forEach(column -> cells.add(row.prediction().map(column).orElse(null)));
    return cells;
  }
}
