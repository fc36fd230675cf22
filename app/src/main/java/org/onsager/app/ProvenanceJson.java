package org.onsager.app;

import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.onsager.app.io.JsonValue;
import org.onsager.app.result.Select;
import org.onsager.core.Names;
import org.onsager.core.function.Metric;
import org.onsager.core.plugin.Spec;

/** The "provenance" section of a model file. */
final class ProvenanceJson {
  private ProvenanceJson() {}

  static Map<String, Object> write(Provenance provenance) {
    Map<String, Object> json = new LinkedHashMap<>();
    json.put("onsager", provenance.version());
    json.put("data", writeData(provenance.data()));
    json.put("settings", writeSettings(provenance.settings()));
    return json;
  }

  private static Map<String, ?> writeSettings(Provenance.Settings settings) {
    if (settings instanceof Provenance.Multiclass multiclass) {
      return Map.of(
          "classes",
          multiclass.classes().stream().<Object>map(ProvenanceJson::writeSettings).toList());
    }
    return settings instanceof Provenance.Filtered filtered
        ? writeFiltered(filtered)
        : writePenalized((Provenance.Penalized) settings);
  }

  private static Map<String, @Nullable Object> writeTuning(Provenance.Tuning tuning) {
    Map<String, @Nullable Object> json = new LinkedHashMap<>();
    json.put("tuner", tuning.tuner());
    json.put("method", tuning.method());
    json.put("metric", tuning.metric());
    json.put("select", tuning.select());
    json.put("lambdas", tuning.lambdas());
    json.put("penalties", tuning.penalties());
    json.put("folds", tuning.folds().isPresent() ? tuning.folds().getAsInt() : null);
    json.put("foldColumn", tuning.foldColumn().orElse(null));
    return json;
  }

  private static Map<String, @Nullable Object> writeData(Provenance.Data data) {
    Map<String, @Nullable Object> json = new LinkedHashMap<>();
    json.put("file", data.file().orElse(null));
    json.put("sha256", data.sha256().orElse(null));
    json.put("rows", data.rows());
    json.put("weights", data.weights().orElse(null));
    return json;
  }

  private static Map<String, @Nullable Object> writePenalized(Provenance.Penalized settings) {
    Map<String, @Nullable Object> json = new LinkedHashMap<>();
    json.put("penalty", settings.penalty());
    json.put("lambda", settings.lambda());
    settings.tuning().ifPresent(tuning -> json.put("tuning", writeTuning(tuning)));
    json.put("solver", settings.solver());
    json.put("standardize", settings.standardize());
    json.put("intercept", settings.intercept());
    json.put("unpenalized", settings.unpenalized());
    json.put("tolerance", settings.tolerance());
    json.put(
        "maxIterations",
        settings.maxIterations().isPresent() ? settings.maxIterations().getAsInt() : null);
    json.put("seed", settings.seed());
    return json;
  }

  private static Map<String, @Nullable Object> writeFiltered(Provenance.Filtered settings) {
    Map<String, @Nullable Object> json = new LinkedHashMap<>();
    json.put("filter", settings.filter());
    json.put("stop", settings.stop().orElse(null));
    json.put(
        "iterations", settings.iterations().isPresent() ? settings.iterations().getAsInt() : null);
    json.put("lambda", settings.lambda());
    json.put("step", settings.step().isPresent() ? settings.step().getAsDouble() : null);
    json.put("standardize", settings.standardize());
    json.put("intercept", settings.intercept());
    json.put("seed", settings.seed());
    return json;
  }

  static Provenance read(JsonValue json) {
    json.withKeys("onsager", "data", "settings");
    JsonValue settings = json.get("settings");
    return new Provenance(
        json.get("onsager").text(),
        readData(json.get("data")),
        settings.keys().contains("classes")
            ? new Provenance.Multiclass(
                settings.withKeys("classes").get("classes").list(ProvenanceJson::readSettings))
            : readSettings(settings));
  }

  private static Provenance.Settings readSettings(JsonValue json) {
    return json.keys().contains("filter") ? readFiltered(json) : readPenalized(json);
  }

  private static Provenance.Tuning readTuning(JsonValue json) {
    json.withKeys(
        "tuner", "method", "metric", "select", "lambdas", "penalties", "folds", "foldColumn");
    return new Provenance.Tuning(
        Spec.parse(json.get("tuner").text()),
        Spec.parse(json.get("method").text()),
        choice(json.get("metric"), Metric.values()),
        choice(json.get("select"), Select.values()),
        json.get("lambdas").whole(1, Integer.MAX_VALUE),
        json.get("penalties").list(penalty -> Spec.parse(penalty.text())),
        json.get("folds").optional().stream()
            .mapToInt(count -> count.whole(1, Integer.MAX_VALUE))
            .findFirst(),
        json.get("foldColumn").optional().map(JsonValue::text));
  }

  private static <T> T choice(JsonValue json, T[] values) {
    List<String> words = Arrays.stream(values).map(String::valueOf).toList();
    json.require(words.contains(json.text()), "one of " + Names.list(words));
    return values[words.indexOf(json.text())];
  }

  private static Provenance.Filtered readFiltered(JsonValue json) {
    json.withKeys(
        "filter", "stop", "iterations", "lambda", "step", "standardize", "intercept", "seed");
    return new Provenance.Filtered(
        Spec.parse(json.get("filter").text()),
        json.get("stop").optional().map(JsonValue::text).map(Spec::parse),
        json.get("iterations").optional().stream()
            .mapToInt(count -> count.whole(0, Integer.MAX_VALUE))
            .findFirst(),
        json.get("lambda").optional().map(JsonValue::number).orElse(Double.POSITIVE_INFINITY),
        json.get("step").optional().stream().mapToDouble(JsonValue::number).findFirst(),
        json.get("standardize").flag(),
        json.get("intercept").flag(),
        json.get("seed").whole());
  }

  private static Provenance.Data readData(JsonValue json) {
    json.withKeys("file", "sha256", "rows", "weights");
    json.get("rows").require(json.get("rows").whole() >= 1, "1 or more");
    return new Provenance.Data(
        json.get("file").optional().map(JsonValue::text),
        json.get("sha256").optional().map(JsonValue::text),
        json.get("rows").whole(),
        json.get("weights").optional().map(JsonValue::text));
  }

  private static Provenance.Penalized readPenalized(JsonValue json) {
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
        "seed");
    return new Provenance.Penalized(
        Spec.parse(json.get("penalty").text()),
        json.get("lambda").number(),
        json.keys().contains("tuning")
            ? Optional.of(readTuning(json.get("tuning")))
            : Optional.empty(),
        Spec.parse(json.get("solver").text()),
        json.get("standardize").flag(),
        json.get("intercept").flag(),
        json.get("unpenalized").list(JsonValue::text),
        json.get("tolerance").number(),
        json.get("maxIterations").optional().stream()
            .mapToInt(limit -> limit.whole(1, Integer.MAX_VALUE))
            .findFirst(),
        json.get("seed").whole());
  }
}
