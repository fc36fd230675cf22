package org.onsager.app;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.onsager.algorithms.fit.Scoring;
import org.onsager.app.io.FileErrors;
import org.onsager.app.io.Json;
import org.onsager.app.io.JsonValue;
import org.onsager.app.schema.Schema;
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

  static Model read(Path path, Context context) {
    try (InputStream bytes = Files.newInputStream(path)) {
      return model(JsonValue.parse(bytes), context);
    } catch (IOException e) {
      throw FileErrors.reading(path, e);
    } catch (InvalidInputException e) {
      throw new InvalidInputException("Cannot use " + path + " as a model. " + e.getMessage(), e);
    }
  }

  private static Model model(JsonValue root, Context context) {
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
    // A filter also classifies by regression on −1 and +1.
    boolean eitherWay =
        provenance.settings() instanceof Provenance.Filtered
            && Scoring.classifiesByRegression(loss);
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
        context.algebra());
  }
}
