package org.onsager.app.model;

import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.onsager.algorithms.fit.Criterion;
import org.onsager.algorithms.fit.KernelModel;
import org.onsager.algorithms.fit.LinearModel;
import org.onsager.algorithms.fit.Predictor;
import org.onsager.app.io.JsonObject;
import org.onsager.app.io.JsonValue;
import org.onsager.app.schema.Layout;
import org.onsager.app.schema.Schema;
import org.onsager.app.score.Overflow;
import org.onsager.core.Memory;
import org.onsager.core.function.JointLoss;
import org.onsager.core.function.Responses;
import org.onsager.core.kernel.Kernel;
import org.onsager.core.plugin.Context;

/** The "predictor" section of a model file. */
final class PredictorJson {
  private static final String LINEAR = "linear";
  private static final String KERNEL = "kernel";

  private static final String ONE_VERSUS_REST = "one-versus-rest";
  private static final String JOINT = "joint";

  private PredictorJson() {}

  static Map<String, Object> write(FittedModel model) {
    Map<String, Object> json = new LinkedHashMap<>();
    if (model.joint().isPresent()) {
      Map<String, Object> outputs = new LinkedHashMap<>();
      for (Predictor part : model.predictors()) {
        outputs.put(
            model.labels().isEmpty() ? model.schema().target() : model.labels().get(outputs.size()),
            new JsonObject()
                .with("kind", LINEAR)
                .with("intercept", part.intercept())
                .with("coefficients", model.coefficients(part)));
      }
      json.put("kind", JOINT);
      json.put("outputs", outputs);
      model.baseline().ifPresent(baseline -> json.put("baseline", baseline.json()));
      return json;
    }
    Map<String, Object> classes = new LinkedHashMap<>();
    model.labels().forEach(label -> classes.put(label, write(model.part(classes.size()))));
    if (!classes.isEmpty()) {
      json.put("kind", ONE_VERSUS_REST);
      json.put("classes", classes);
      return json;
    }
    json.put("kind", model.predictor() instanceof KernelModel ? KERNEL : LINEAR);
    json.put("intercept", model.predictor().intercept());
    if (model.predictor() instanceof KernelModel expansion) {
      List<String> names = model.schema().layout().names();
      json.put("kernel", expansion.kernel().spec());
      json.put("columns", Arrays.stream(expansion.columns()).mapToObj(names::get).toList());
      json.put("shifts", expansion.shifts());
      json.put("scales", expansion.scales());
      json.put("centers", List.of(expansion.centers()));
      json.put("coefficients", expansion.coefficients());
    } else {
      json.put("coefficients", model.coefficients());
    }
    return json;
  }

  /** The section's predictors by label, if it is that of a multiclass model. */
  static Optional<JsonValue> classes(JsonValue json) {
    return json.get("kind").text().equals(ONE_VERSUS_REST)
        ? Optional.of(json.withKeys("kind", "classes").get("classes"))
        : Optional.empty();
  }

  static boolean isJoint(JsonValue json) {
    return json.get("kind").text().equals(JOINT);
  }

  static FittedModel joint(JsonValue json, Schema schema, JointLoss loss) {
    boolean survival = loss.response() == Responses.Kind.SURVIVAL;
    JsonValue outputs =
        (survival ? json.withKeys("kind", "outputs", "baseline") : json.withKeys("kind", "outputs"))
            .get("outputs");
    List<String> labels = outputs.keys();
    outputs.require(
        survival
            ? labels.size() == 1
            : labels.size() >= (loss.response() == Responses.Kind.CLASSES ? 2 : 1),
        "as many as the loss has");
    return new FittedModel(
        schema,
        new Criterion.Joint(loss),
        labels.stream()
            .<Predictor>map(label -> linear(outputs.get(label), schema.layout()))
            .toList(),
        survival ? List.of() : labels,
        json.find("baseline").map(Baseline::read));
  }

  static Predictor read(JsonValue json, Layout layout, Context context) {
    String kind = json.get("kind").text();
    json.get("kind")
        .require(
            kind.equals(LINEAR) || kind.equals(KERNEL), "'" + LINEAR + "' or '" + KERNEL + "'");
    return kind.equals(LINEAR) ? linear(json, layout) : kernel(json, layout, context);
  }

  private static int width(Layout layout) {
    return layout instanceof Layout.Indexed indexed ? indexed.width() : layout.names().size();
  }

  private static LinearModel linear(JsonValue json, Layout layout) {
    json.withKeys("kind", "intercept", "coefficients");
    JsonValue coefficients = json.get("coefficients");
    coefficients.require(
        coefficients.keys().size() == width(layout),
        "one for each of the schema's " + width(layout) + " columns");
    return new LinearModel(
        layout.names().stream().mapToDouble(name -> coefficient(coefficients.get(name))).toArray(),
        coefficient(json.get("intercept")));
  }

  private static KernelModel kernel(JsonValue json, Layout layout, Context context) {
    json.withKeys(
        "kind", "intercept", "kernel", "columns", "shifts", "scales", "centers", "coefficients");
    Kernel kernel = context.create(Kernel.KIND, json.get("kernel").text());
    Memory.require(
        200.0 * width(layout),
        "A schema of " + width(layout) + " columns",
        "Raise the limit, as in ONSAGER_OPTS=-Xmx16g.");
    Map<String, Integer> unused = new HashMap<>();
    layout.names().forEach(name -> unused.put(name, unused.size()));
    int[] columns =
        json
            .get("columns")
            .list(
                name -> {
                  Integer column = unused.remove(name.text());
                  name.require(column != null, "one of the schema's columns, given once");
                  return Objects.requireNonNull(column);
                })
            .stream()
            .mapToInt(Integer::intValue)
            .toArray();
    double[] scales = numbers(json.get("scales"));
    json.get("scales").require(Arrays.stream(scales).allMatch(scale -> scale > 0), "positive");
    return new KernelModel(
        kernel,
        columns,
        numbers(json.get("shifts")),
        scales,
        json.get("centers").list(PredictorJson::numbers).toArray(double[][]::new),
        json.get("coefficients").list(PredictorJson::coefficient).stream()
            .mapToDouble(Double::doubleValue)
            .toArray(),
        coefficient(json.get("intercept")));
  }

  private static double coefficient(JsonValue json) {
    json.require(Math.abs(json.number()) <= Overflow.MAX_COEFFICIENT, Overflow.COEFFICIENT);
    return json.number();
  }

  static double[] numbers(JsonValue json) {
    return json.list(JsonValue::number).stream().mapToDouble(Double::doubleValue).toArray();
  }
}
