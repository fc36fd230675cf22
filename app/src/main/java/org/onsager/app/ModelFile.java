package org.onsager.app;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import org.onsager.algorithms.fit.LinearModel;
import org.onsager.app.io.FileErrors;
import org.onsager.app.io.Json;
import org.onsager.app.io.JsonValue;
import org.onsager.app.schema.Layout;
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
  private static final String LINEAR = "linear";

  private ModelFile() {}

  static String text(Model model) {
    Map<String, Object> predictor = new LinkedHashMap<>();
    predictor.put("kind", LINEAR);
    predictor.put("intercept", model.intercept());
    predictor.put("coefficients", model.coefficients());
    Map<String, Object> root = new LinkedHashMap<>();
    root.put("format", FORMAT);
    root.put("version", VERSION);
    root.put("loss", model.loss().spec());
    root.put("predictor", predictor);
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
    JsonValue predictor = root.get("predictor");
    predictor.get("kind").require(predictor.get("kind").text().equals(LINEAR), "'" + LINEAR + "'");
    predictor.withKeys("kind", "intercept", "coefficients");
    JsonValue coefficients = predictor.get("coefficients");
    Schema schema = SchemaJson.read(root.get("schema"));
    root.get("schema")
        .get("classes")
        .require(
            schema.classes().isPresent() == (loss.labels() == LabelDomain.BINARY),
            "given for a classification loss, and null for any other");
    int width =
        schema.layout() instanceof Layout.Indexed indexed
            ? indexed.width()
            : schema.layout().names().size();
    coefficients.require(
        coefficients.keys().size() == width, "one for each of the schema's " + width + " columns");
    double[] values =
        schema.layout().names().stream()
            .mapToDouble(name -> coefficients.get(name).number())
            .toArray();
    return new Model(
        schema,
        loss,
        new LinearModel(values, predictor.get("intercept").number()),
        ProvenanceJson.read(root.get("provenance")),
        Optional.empty(),
        context.algebra());
  }
}
