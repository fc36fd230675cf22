package org.onsager.app.cli;

import java.io.IOException;
import java.io.Writer;
import java.util.Map;
import java.util.Optional;
import org.onsager.app.Model;
import org.onsager.app.Provenance;
import org.onsager.app.report.Summary;
import org.onsager.scorer.json.JsonObject;

/** A saved model in the words and the keys of a fit's summary. */
final class ModelSheet {

  private ModelSheet() {}

  static void writeText(Model model, Writer out) throws IOException {
    Provenance.Data data = model.provenance().data();
    String file = data.file().map(name -> " to " + name).orElse("");
    String hash =
        data.sha256()
            .map(sum -> " (SHA-256 " + sum.substring(0, Math.min(12, sum.length())) + ")")
            .orElse("");
    out.write(model.summary());
    out.write(
        Summary.lines(
            Map.of("Fitted", "by Onsager " + model.provenance().version() + file + hash)));
  }

  static JsonObject json(Model model) {
    Provenance.Data data = model.provenance().data();
    JsonObject json =
        new JsonObject()
            .with("onsager", model.provenance().version())
            .with("file", data.file())
            .with("sha256", data.sha256())
            .with("rows", data.rows())
            .withAny("weights", data.weights())
            .withAny("counts", data.counts())
            .with("target", model.target())
            .with("loss", model.lossSpec());
    if (model.classes().isEmpty()) {
      return withFit(model, json);
    }
    JsonObject classes = new JsonObject();
    model.classes().forEach((label, part) -> classes.with(label, withFit(part, new JsonObject())));
    return json.with("multiclass", "one-versus-rest").with("classes", classes);
  }

  private static JsonObject withFit(Model model, JsonObject json) {
    Provenance.Settings given = model.provenance().settings();
    FitJson.withThresholds(model, json)
        .withAny("positiveClass", model.positiveClass().map(Labels::typed))
        .withAny("threshold", model.threshold().stream().boxed().findFirst());
    if (given instanceof Provenance.Penalized settings) {
      json.with("penalty", settings.penalty())
          .with("unpenalized", settings.unpenalized())
          .with("options", settings.options());
    } else if (given instanceof Provenance.Filtered settings) {
      FitJson.withFilter(model, settings, json).with("iterations", settings.iterations());
    }
    if (given instanceof Provenance.Additive settings) {
      return FitJson.withTerms(model, json.with("options", settings.options()))
          .withAny(
              "risk",
              model.risk().map(estimate -> FitJson.risk(estimate.method(), estimate.risk())));
    }
    json.with("lambda", given.lambda())
        .with("standardize", given.standardize())
        .withAny(
            "risk", model.risk().map(estimate -> FitJson.risk(estimate.method(), estimate.risk())));
    if (model.outputs().isEmpty()) {
      Optional<Model> linear = Optional.of(model).filter(unused -> model.kernel().isEmpty());
      return json.with("intercept", model.intercept())
          .with("coefficients", linear.map(Model::coefficients))
          .with("nonzeros", linear.map(Model::nonzeros));
    }
    JsonObject outputs = new JsonObject();
    model.outputs().keySet().forEach(label -> outputs.with(label, FitJson.output(model, label)));
    return json.with("nonzeros", model.nonzeros()).with("outputs", outputs);
  }
}
