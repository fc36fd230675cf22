package org.onsager.app;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.onsager.app.io.FileErrors;
import org.onsager.app.io.Json;
import org.onsager.app.io.JsonValue;
import org.onsager.app.model.Schema;
import org.onsager.app.model.Scoring;
import org.onsager.core.InvalidInputException;
import org.onsager.core.function.LabelDomain;
import org.onsager.core.function.Loss;
import org.onsager.core.plugin.Context;

/**
 * A model as a JSON document. Reading is strict: a key that is unknown, absent or mistyped is an
 * error.
 */
final class ModelFile {
  private static final String FORMAT = "onsager-model";
  private static final int VERSION = 1;

  private ModelFile() {}

  static String text(Model model) {

    Map<String, Object> root = new LinkedHashMap<>();
    root.put("format", FORMAT);
    root.put("version", VERSION);
    root.put("loss", model.loss().spec());
    root.put("predictor", PredictorJson.write(model));
    root.put("schema", SchemaJson.write(model.schema()));
    root.put("provenance", ProvenanceJson.write(model.provenance()));
    return Json.document(root);
  }

  static Model read(Path path, Wiring wiring) {
    try (InputStream bytes = Files.newInputStream(path)) {
      return model(JsonValue.parse(bytes), wiring);
    } catch (IOException e) {
      throw FileErrors.reading(path, e);
    } catch (InvalidInputException e) {
      throw e.within("Cannot use " + path + " as a model. ");
    }
  }

  static Model parse(String json, Wiring wiring) {
    return model(
        JsonValue.parse(new ByteArrayInputStream(json.getBytes(StandardCharsets.UTF_8))), wiring);
  }

  private static Model model(JsonValue root, Wiring wiring) {
    Context context = wiring.context();
    root.get("format").require(root.get("format").text().equals(FORMAT), "'" + FORMAT + "'");
    long version = root.get("version").whole();
    if (version != VERSION) {
      throw new InvalidInputException(
          "Its format has version "
              + version
              + ", and Onsager "
              + Onsager.version()
              + " reads version "
              + VERSION
              + ". Upgrade Onsager, or fit the model again.");
    }
    root.withKeys("format", "version", "loss", "predictor", "schema", "provenance");
    Loss loss = context.create(Loss.KIND, root.get("loss").text());
    Schema schema = SchemaJson.read(root.get("schema"));
    Provenance provenance = ProvenanceJson.read(root.get("provenance"));
    Optional<JsonValue> classes = PredictorJson.classes(root.get("predictor"));
    List<String> labels = classes.map(JsonValue::keys).orElse(List.of());
    List<Provenance.Settings> perClass =
        provenance.settings() instanceof Provenance.Multiclass all ? all.classes() : List.of();
    root.get("provenance")
        .get("settings")
        .require(
            perClass.size() == labels.size()
                && classes.isPresent() == (provenance.settings() instanceof Provenance.Multiclass),
            "one for each of the predictor's classes");
    // A filter also classifies by regression on −1 and +1.
    boolean eitherWay =
        (perClass.isEmpty() ? provenance.settings() : perClass.get(0))
                instanceof Provenance.Filtered
            && Scoring.classifiesByRegression(loss);
    if (classes.isPresent()) {
      JsonValue parts = classes.get();
      parts.require(labels.size() >= 2, "two or more");
      root.get("loss")
          .require(eitherWay || loss.labels() == LabelDomain.BINARY, "a classification loss");
      root.get("schema").get("classes").require(schema.classes().isEmpty(), "null");
      return new Model(
          schema,
          loss,
          labels.stream()
              .map(label -> PredictorJson.read(parts.get(label), schema.layout(), context))
              .toList(),
          labels,
          provenance,
          List.of(),
          wiring);
    }
    root.get("schema")
        .get("classes")
        .require(
            eitherWay || schema.classes().isPresent() == (loss.labels() == LabelDomain.BINARY),
            "given for a classification loss, and null for any other");
    return new Model(
        schema,
        loss,
        PredictorJson.read(root.get("predictor"), schema.layout(), context),
        provenance,
        List.of(),
        wiring);
  }
}
