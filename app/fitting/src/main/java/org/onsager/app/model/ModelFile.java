package org.onsager.app.model;

import java.io.InputStream;
import java.util.List;
import java.util.Optional;
import org.onsager.algorithms.fit.Criterion;
import org.onsager.app.io.Build;
import org.onsager.app.io.Json;
import org.onsager.app.io.JsonObject;
import org.onsager.app.io.JsonValue;
import org.onsager.app.schema.Schema;
import org.onsager.core.InvalidInputException;
import org.onsager.core.function.JointLoss;
import org.onsager.core.function.LabelDomain;
import org.onsager.core.function.Loss;
import org.onsager.core.plugin.Context;

/**
 * A model as a JSON document. Reading is strict: a key that is unknown, absent or mistyped is an
 * error. Every version up to the latest is read, and the lowest that can hold a model is written.
 *
 * @param provenance the section that says how the model came about
 */
public record ModelFile(FittedModel model, JsonValue provenance) {
  private static final String FORMAT = "onsager-model";
  private static final int LATEST_VERSION = 2;

  /** The document for a model and its provenance, which needs the given version at least. */
  public static String text(FittedModel model, JsonObject provenance, int provenanceVersion) {
    return Json.document(
        new JsonObject()
            .with("format", FORMAT)
            .with("version", Math.max(lowestVersion(model), provenanceVersion))
            .with("loss", model.criterion().spec())
            .withAny("plugins", Origins.plugins(model))
            .withAny("threshold", model.threshold().stream().boxed().findFirst())
            .with("predictor", PredictorJson.write(model))
            .with("schema", SchemaJson.write(model.schema()))
            .withAny("training", model.training().map(Training::json))
            .with("provenance", provenance));
  }

  /** So that an older Onsager still opens a model that uses nothing newer. */
  private static int lowestVersion(FittedModel model) {
    return model.joint().isPresent()
            || model.training().isPresent()
            || model.threshold().isPresent()
        ? 2
        : model.schema().layout().version();
  }

  /** Reads a document, whose loss and kernel must be in the catalogue. */
  public static ModelFile read(InputStream bytes, Context context) {
    JsonValue root = JsonValue.parse(bytes);
    root.get("format").require(root.get("format").text().equals(FORMAT), "'" + FORMAT + "'");
    long version = root.get("version").whole();
    root.get("version").require(version >= 1, "1 or more");
    if (version > LATEST_VERSION) {
      throw new InvalidInputException(
          "Its format has version "
              + version
              + ", and Onsager "
              + Build.version()
              + " reads up to version "
              + LATEST_VERSION
              + ". Upgrade Onsager, or fit the model again.");
    }
    root.withKeys(
        "format",
        "version",
        "loss",
        "plugins",
        "threshold",
        "predictor",
        "schema",
        "training",
        "provenance");
    FittedModel model = model(root, context);
    Origins.require(root, model, context.catalogue());
    Optional<JsonValue> threshold = root.find("threshold");
    threshold.ifPresent(
        given ->
            given.require(
                given.number() > 0
                    && given.number() < 1
                    && model.hasProbabilities()
                    && model.schema().classes().isPresent(),
                "between 0 and 1, and that of a model with probabilities of two classes"));
    return new ModelFile(
        model.with(
            threshold.stream().mapToDouble(JsonValue::number).findFirst(),
            root.find("training").map(training -> Training.read(training, model))),
        root.get("provenance"));
  }

  private static FittedModel model(JsonValue root, Context context) {
    Schema schema = SchemaJson.read(root.get("schema"), context);
    if (PredictorJson.isJoint(root.get("predictor"))) {
      root.get("schema").get("classes").require(schema.classes().isEmpty(), "null");
      root.get("provenance").get("settings").get("penalty").text();
      return PredictorJson.joint(
          root.get("predictor"), schema, context.create(JointLoss.KIND, root.get("loss").text()));
    }
    Loss loss = context.create(Loss.KIND, root.get("loss").text());

    Optional<JsonValue> classes = PredictorJson.classes(root.get("predictor"));
    List<String> labels = classes.map(JsonValue::keys).orElse(List.of());
    JsonValue settings = root.get("provenance").get("settings");
    boolean multiclass = settings.keys().contains("classes");
    List<JsonValue> perClass = multiclass ? settings.get("classes").list(each -> each) : List.of();
    settings.require(
        perClass.size() == labels.size() && classes.isPresent() == multiclass,
        "one for each of the predictor's classes");
    // A filter also classifies by regression on −1 and +1.
    boolean eitherWay =
        (perClass.isEmpty() ? settings : perClass.get(0)).keys().contains("filter")
            && Scoring.classifiesByRegression(loss);
    JsonValue pair = root.get("schema").get("classes");
    if (classes.isEmpty()) {
      pair.require(
          eitherWay || schema.classes().isPresent() == (loss.labels() == LabelDomain.BINARY),
          "given for a classification loss, and null for any other");
      return FittedModel.of(
          schema, loss, PredictorJson.read(root.get("predictor"), schema.layout(), context));
    }
    JsonValue parts = classes.get();
    parts.require(labels.size() >= 2, "two or more");
    root.get("loss")
        .require(eitherWay || loss.labels() == LabelDomain.BINARY, "a classification loss");
    pair.require(schema.classes().isEmpty(), "null");
    return new FittedModel(
        schema,
        new Criterion.Scalar(loss),
        labels.stream()
            .map(label -> PredictorJson.read(parts.get(label), schema.layout(), context))
            .toList(),
        labels,
        Optional.empty());
  }
}
