package org.onsager.app.cli;

import org.onsager.app.io.JsonObject;
import org.onsager.app.result.Evaluation;

/** An evaluation as a JSON object. */
final class EvaluationJson {
  private EvaluationJson() {}

  static JsonObject of(Evaluation evaluation) {
    return new JsonObject().with("rows", evaluation.rows());
  }
}
