package org.onsager.app.cli;

import java.util.List;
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
            .with("baseline", evaluation.baseline());
    if (evaluation.confusion().isEmpty()) {
      return json;
    }
    List<Evaluation.Tenth> tenths = evaluation.tenths();
    return json.with("confusion", evaluation.confusion())
        .with("recall", evaluation.recall())
        .with("precision", evaluation.precision())
        .with("lift", tenths.stream().map(Evaluation.Tenth::lift).toList())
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
}
