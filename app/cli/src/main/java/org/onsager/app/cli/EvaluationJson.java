package org.onsager.app.cli;

import com.google.common.collect.Maps;
import java.util.List;
import java.util.Optional;
import org.onsager.app.result.Evaluation;
import org.onsager.scorer.json.JsonObject;

/** An evaluation as a JSON object. */
final class EvaluationJson {
  private EvaluationJson() {}

  static JsonObject of(Evaluation evaluation) {
    JsonObject json =
        new JsonObject()
            .with("rows", evaluation.rows())
            .with("metrics", evaluation.metrics())
            .with("baseline", evaluation.baseline())
            .with("standardErrors", evaluation.standardErrors());
    evaluation.calibration().forEach(json::with);
    evaluation.horizon().ifPresent(time -> json.with("horizon", time));
    List<Evaluation.Tenth> tenths = tenths(evaluation);
    if (!evaluation.confusion().isEmpty()) {
      json.with("confusion", evaluation.confusion())
          .with("recall", evaluation.recall())
          .with("precision", evaluation.precision());
    }
    if (!tenths.isEmpty()) {
      json.with("lift", tenths.stream().map(Evaluation.Tenth::lift).toList())
          .with(
              "calibration",
              tenths.stream()
                  .map(
                      tenth ->
                          new JsonObject()
                              .with("predicted", tenth.predicted())
                              .with("observed", tenth.observed()))
                  .toList());
    }
    return json.withAny(
        "by",
        Optional.of(
                Maps.transformValues(
                    evaluation.by(), levels -> levels.stream().map(EvaluationJson::of).toList()))
            .filter(all -> !all.isEmpty()));
  }

  /** Those that are printed: a classifier's, or a survival model's at a horizon. */
  static List<Evaluation.Tenth> tenths(Evaluation evaluation) {
    return evaluation.confusion().isEmpty() && evaluation.horizon().isEmpty()
        ? List.of()
        : evaluation.tenths();
  }

  static JsonObject of(Evaluation.Level level) {
    return new JsonObject()
        .with("at", level.at())
        .with("rows", level.rows())
        .with("weight", level.weight())
        .with("actual", level.actual())
        .with("expected", level.expected())
        .with("ratio", level.actual() / level.expected())
        .with("standardError", level.standardError());
  }
}
