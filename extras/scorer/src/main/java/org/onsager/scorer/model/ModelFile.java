package org.onsager.scorer.model;

import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.onsager.scorer.json.JsonObject;
import org.onsager.scorer.json.JsonValue;
import org.onsager.scorer.model.Family.Labels;
import org.onsager.scorer.model.Part.Origin;

/**
 * The one reader and writer of the model file. Reading is strict: a key that is unknown, absent or
 * mistyped is a {@link org.onsager.scorer.json.DocumentException}.
 */
public final class ModelFile {
  /** The version that is written. Every one up to it is read. */
  public static final int VERSION = 3;

  private static final String FORMAT = "onsager-model";

  private final JsonValue root;
  private final Resolver resolver;
  private final long version;
  private final List<String> plugins;

  /** The document for a model and its provenance. */
  public static JsonObject write(StoredModel model, JsonObject provenance) {
    return new JsonObject()
        .with("format", FORMAT)
        .with("version", VERSION)
        .with("loss", model.loss())
        .with("family", Optional.of(model.family()).filter(Family::isDeclared).map(Family::json))
        .withAny("plugins", Optional.of(model.plugins()).filter(keys -> !keys.isEmpty()))
        .withAny("threshold", model.threshold().stream().boxed().findFirst())
        .with("predictor", PredictorJson.write(model))
        .with("schema", SchemaJson.write(model.schema()))
        .withAny("training", model.training().map(Training::json))
        .with("provenance", provenance);
  }

  /** Opens a document, whose losses, kernels and expansions the resolver supplies. */
  public ModelFile(String text, Resolver resolver) {
    this.root = JsonValue.parse(text);
    this.resolver = resolver;
    root.get("format").require(root.get("format").text().equals(FORMAT), "'" + FORMAT + "'");
    this.version = root.get("version").whole();
    root.get("version").require(version >= 1, "1 or more");
    if (version > VERSION) {
      throw resolver.newer(version);
    }
    root.withKeys(
        "format",
        "version",
        "loss",
        "family",
        "plugins",
        "threshold",
        "predictor",
        "schema",
        "training",
        "provenance");
    this.plugins = root.find("plugins").map(JsonValue::texts).orElse(List.of());
  }

  /** The section that says how the model came about. */
  public JsonValue provenance() {
    return root.get("provenance");
  }

  Resolver resolver() {
    return resolver;
  }

  Part part(String kind, JsonValue spec) {
    Part part = new Part(kind, spec, Origin.BUILT_IN);
    if (plugins.contains(kind + " " + part.name())) {
      return new Part(kind, spec, Origin.PLUGIN);
    }
    return version < VERSION
        ? new Part(kind, spec, Migration.origin(part, version, provenance()))
        : part;
  }

  /** What version 3 stores under this key, where null is a plugin's code; or else migrates. */
  <T> Optional<T> declared(
      JsonValue json, String key, Function<JsonValue, T> read, Supplier<Optional<T>> migrate) {
    if (version >= VERSION) {
      return json.get(key).optional().map(read);
    }
    json.find(key).ifPresent(given -> given.require(false, "absent before version " + VERSION));
    return migrate.get();
  }

  /** Reads the model. */
  public StoredModel model() {
    JsonValue predictor = root.get("predictor");
    boolean joint = PredictorJson.isJoint(predictor);
    Part loss = part(joint ? "joint-loss" : "loss", root.get("loss"));
    Family family =
        resolver.family(
            loss, declared(root, "family", Family::read, () -> Migration.family(loss, joint)));
    loss.spec().require(family.labels().areJoint() == joint, "that of the predictor");
    Schema schema = SchemaJson.read(root.get("schema"), this);
    boolean single = family.labels() == Labels.SURVIVAL || family.labels() == Labels.ORDERED;
    Optional<JsonValue> parts = PredictorJson.parts(predictor, family.labels());
    List<String> keys = parts.map(JsonValue::keys).orElse(List.of());
    int least = single || family.labels() == Labels.QUANTITIES ? 1 : 2;
    parts.ifPresent(
        all ->
            all.require(
                keys.size() >= least && (!single || keys.size() == 1),
                joint ? "as many as the loss has" : "two or more"));
    requireClasses(family, schema, keys.size());
    List<LinkFunction> predictors =
        (parts.isPresent() ? keys.stream().map(parts.get()::get) : Stream.of(predictor))
            .map(each -> PredictorJson.read(each, joint, schema.layout(), this))
            .toList();
    Optional<Thresholds> thresholds =
        predictor.find("thresholds").map(json -> Thresholds.read(json, family.code().isEmpty()));
    int constants = thresholds.map(all -> all.values().length).orElse(predictors.size());
    return new StoredModel(
        loss.spec().text(),
        family.with(thresholds),
        plugins,
        schema,
        predictors,
        single ? List.of() : keys,
        predictor.find("baseline").map(Baseline::read),
        threshold(family.hasProbabilities() && schema.classes().isPresent()),
        root.find("training")
            .map(
                json ->
                    Training.read(
                        json,
                        schema.layout(),
                        predictors.size(),
                        constants,
                        joint ? 1 : predictors.size())));
  }

  /** The loss, the schema and the settings must agree on whether it classifies, and how. */
  private void requireClasses(Family family, Schema schema, int parts) {
    JsonValue pair = root.get("schema").get("classes");
    JsonValue settings =
        provenance().withKeys("onsager", "data", "settings", "overview").get("settings");
    provenance().get("onsager").text();
    provenance().get("data").keys();
    pair.require(parts == 0 || schema.classes().isEmpty(), "null");
    List<JsonValue> perClass =
        settings.find("classes").map(all -> all.list(each -> each)).orElse(List.of());
    settings.require(
        perClass.size() == (family.labels().areJoint() ? 0 : parts)
            && perClass.isEmpty() == settings.find("classes").isEmpty(),
        "one for each of the predictor's classes");
    boolean binary = family.labels() == Labels.BINARY;
    boolean filtered = (perClass.isEmpty() ? settings : perClass.get(0)).find("filter").isPresent();
    if (family.labels().areJoint()) {
      settings.require(
          settings.find("penalty").or(() -> settings.find("additive")).isPresent(),
          "those of a penalised or an additive fit");
    } else if (filtered && !binary && (family.labels() == Labels.REAL || family.mean().isEmpty())) {
      // A filter also classifies by regression on −1 and +1.
    } else if (parts == 0) {
      pair.require(
          schema.classes().isPresent() == binary,
          "given for a classification loss, and null for any other");
    } else {
      root.get("loss").require(binary, "a classification loss");
    }
  }

  private OptionalDouble threshold(boolean allowed) {
    Optional<JsonValue> given = root.find("threshold");
    given.ifPresent(
        json ->
            json.require(
                json.number() > 0 && json.number() < 1 && allowed,
                "between 0 and 1, and that of a model with probabilities of two classes"));
    return given.stream().mapToDouble(JsonValue::number).findFirst();
  }
}
