package org.onsager.app;

import java.util.Map;
import java.util.Optional;
import org.onsager.app.Provenance.Data;
import org.onsager.app.Provenance.Filtered;
import org.onsager.app.Provenance.Multiclass;
import org.onsager.app.Provenance.Penalized;
import org.onsager.app.Provenance.Settings;
import org.onsager.app.Provenance.Tuning;
import org.onsager.app.data.ClassWeights;
import org.onsager.app.result.Select;
import org.onsager.core.function.Metric;
import org.onsager.core.plugin.Spec;
import org.onsager.scorer.json.JsonObject;
import org.onsager.scorer.json.JsonValue;

/** The "provenance" section of a model file. */
final class ProvenanceJson {
  private ProvenanceJson() {}

  static JsonObject write(Provenance provenance) {
    return new JsonObject()
        .with("onsager", provenance.version())
        .with("data", json(provenance.data()))
        .with("settings", json(provenance.settings()));
  }

  private static JsonObject json(Settings settings) {
    if (settings instanceof Multiclass all) {
      return new JsonObject()
          .with("classes", all.classes().stream().map(ProvenanceJson::json).toList());
    }
    if (settings instanceof Provenance.Additive fit) {
      return new JsonObject()
          .with("additive", fit.options())
          .with("intercept", fit.intercept())
          .with("seed", fit.seed());
    }
    return settings instanceof Filtered filtered ? json(filtered) : json((Penalized) settings);
  }

  static Provenance read(JsonValue json) {
    json.withKeys("onsager", "data", "settings", "overview");
    JsonValue settings = json.get("settings");
    return new Provenance(
        json.get("onsager").text(),
        readData(json.get("data")),
        settings.keys().contains("classes")
            ? new Multiclass(
                settings.withKeys("classes").get("classes").list(ProvenanceJson::readSettings))
            : readSettings(settings));
  }

  private static Spec spec(JsonValue json) {
    return Spec.parse(json.text());
  }

  private static Settings readSettings(JsonValue json) {
    if (json.keys().contains("additive")) {
      return new Provenance.Additive(
          json.withKeys("additive", "intercept", "seed").get("additive").map(JsonValue::text),
          json.get("intercept").flag(),
          json.get("seed").whole());
    }
    return json.keys().contains("filter") ? readFiltered(json) : readPenalized(json);
  }

  private static JsonObject json(Data data) {
    return new JsonObject()
        .with("file", data.file())
        .with("sha256", data.sha256())
        .with("rows", data.rows())
        .with("weights", data.weights())
        .withAny("counts", data.counts())
        .withAny(
            "classWeights",
            Optional.of(data.classWeights()).filter(kind -> kind != ClassWeights.NONE));
  }

  private static Data readData(JsonValue json) {
    json.withKeys("file", "sha256", "rows", "weights", "counts", "classWeights");
    json.get("rows").require(json.get("rows").whole() >= 1, "1 or more");
    return new Data(
        json.get("file").optionalText(),
        json.get("sha256").optionalText(),
        json.get("rows").whole(),
        json.get("weights").optionalText(),
        json.find("counts").map(JsonValue::text),
        json.find("classWeights")
            .map(kind -> kind.oneOf(ClassWeights.values()))
            .orElse(ClassWeights.NONE));
  }

  private static JsonObject json(Tuning tuning) {
    return new JsonObject()
        .with("tuner", tuning.tuner())
        .with("method", tuning.method())
        .with("metric", tuning.metric())
        .with("select", tuning.select())
        .with("lambdas", tuning.lambdas())
        .with("penalties", tuning.penalties())
        .with("folds", tuning.folds())
        .with("foldColumn", tuning.foldColumn());
  }

  private static Tuning readTuning(JsonValue json) {
    json.withKeys(
        "tuner", "method", "metric", "select", "lambdas", "penalties", "folds", "foldColumn");
    return new Tuning(
        spec(json.get("tuner")),
        spec(json.get("method")),
        json.get("metric").oneOf(Metric.values()),
        json.get("select").oneOf(Select.values()),
        json.get("lambdas").whole(1, Integer.MAX_VALUE),
        json.get("penalties").list(ProvenanceJson::spec),
        json.get("folds").optionalWhole(1),
        json.get("foldColumn").optionalText());
  }

  private static JsonObject json(Penalized fit) {
    return new JsonObject()
        .with("penalty", fit.penalty())
        .with("lambda", fit.lambda())
        .withAny("tuning", fit.tuning().map(ProvenanceJson::json))
        .with("solver", fit.solver())
        .with("standardize", fit.standardize())
        .with("intercept", fit.intercept())
        .with("unpenalized", fit.unpenalized())
        .with("tolerance", fit.tolerance())
        .with("maxIterations", fit.maxIterations())
        .with("seed", fit.seed())
        .withAny("options", Optional.of(fit.options()).filter(given -> !given.isEmpty()));
  }

  private static Penalized readPenalized(JsonValue json) {
    json.withKeys(
        "penalty",
        "lambda",
        "tuning",
        "solver",
        "standardize",
        "intercept",
        "unpenalized",
        "tolerance",
        "maxIterations",
        "seed",
        "options");

    return new Penalized(
        spec(json.get("penalty")),
        json.get("lambda").number(),
        json.find("tuning").map(ProvenanceJson::readTuning),
        spec(json.get("solver")),
        json.get("standardize").flag(),
        json.get("intercept").flag(),
        json.get("unpenalized").list(JsonValue::text),
        json.get("tolerance").number(),
        json.get("maxIterations").optionalWhole(1),
        json.get("seed").whole(),
        json.find("options").map(given -> given.map(JsonValue::text)).orElse(Map.of()));
  }

  private static JsonObject json(Filtered fit) {
    return new JsonObject()
        .with("filter", fit.filter())
        .with("stop", fit.stop())
        .with("iterations", fit.iterations())
        .with("lambda", fit.lambda())
        .with("step", fit.step())
        .with("standardize", fit.standardize())
        .with("intercept", fit.intercept())
        .with("seed", fit.seed());
  }

  private static Filtered readFiltered(JsonValue json) {
    json.withKeys(
        "filter", "stop", "iterations", "lambda", "step", "standardize", "intercept", "seed");
    return new Filtered(
        spec(json.get("filter")),
        json.get("stop").optional().map(ProvenanceJson::spec),
        json.get("iterations").optionalWhole(0),
        json.get("lambda").optional().map(JsonValue::number).orElse(Double.POSITIVE_INFINITY),
        json.get("step").optional().stream().mapToDouble(JsonValue::number).findFirst(),
        json.get("standardize").flag(),
        json.get("intercept").flag(),
        json.get("seed").whole());
  }
}
