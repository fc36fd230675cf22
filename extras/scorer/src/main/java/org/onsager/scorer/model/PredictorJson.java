package org.onsager.scorer.model;

import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.onsager.scorer.expression.KernelFormula;
import org.onsager.scorer.json.JsonObject;
import org.onsager.scorer.json.JsonValue;
import org.onsager.scorer.model.LinkFunction.KernelSum;
import org.onsager.scorer.model.LinkFunction.Linear;

/** The "predictor" section of a model file. */
final class PredictorJson {
  private static final String LINEAR = "linear";
  private static final String KERNEL = "kernel";
  private static final String ADDITIVE = "additive";
  private static final String ONE_VERSUS_REST = "one-versus-rest";
  private static final String JOINT = "joint";

  /** A larger coefficient overflows on ordinary rows, so a file with one is damaged. */
  static final double MAX_COEFFICIENT = 1e300;

  private PredictorJson() {}

  static JsonObject write(StoredModel model) {
    List<String> names = model.schema().layout().names();
    boolean joint = model.family().labels().areJoint();
    if (!joint && model.labels().isEmpty()) {
      return write(model.predictors().get(0), names);
    }
    Map<String, JsonObject> parts = new LinkedHashMap<>();
    for (String key :
        model.labels().isEmpty() ? List.of(model.schema().target()) : model.labels()) {
      parts.put(key, write(model.predictors().get(parts.size()), names));
    }
    return new JsonObject()
        .with("kind", joint ? JOINT : ONE_VERSUS_REST)
        .with(joint ? "outputs" : "classes", parts)
        .withAny("baseline", model.baseline().map(Baseline::json))
        .withAny("thresholds", model.family().thresholds().map(Thresholds::json));
  }

  private static JsonObject write(LinkFunction predictor, List<String> names) {
    JsonObject json =
        new JsonObject()
            .with(
                "kind",
                predictor instanceof KernelSum
                    ? KERNEL
                    : predictor instanceof Linear ? LINEAR : ADDITIVE)
            .with("intercept", predictor.intercept());
    if (predictor instanceof LinkFunction.Additive additive) {
      return AdditiveJson.write(additive.terms(), json);
    }
    if (predictor instanceof KernelSum sum) {
      return json.with("kernel", sum.kernel())
          .with(
              "formula",
              sum.formula()
                  .map(
                      k ->
                          new JsonObject().with("radial", k.radial()).with("profile", k.profile())))
          .with("columns", Arrays.stream(sum.columns()).mapToObj(names::get).toList())
          .with("shifts", sum.shifts())
          .with("scales", sum.scales())
          .with("centers", List.of(sum.centers()))
          .with("coefficients", sum.coefficients());
    }
    Map<String, Double> named = new LinkedHashMap<>();
    names.forEach(name -> named.put(name, ((Linear) predictor).coefficients()[named.size()]));
    return json.with("coefficients", named);
  }

  static boolean isJoint(JsonValue json) {
    return json.get("kind").text().equals(JOINT);
  }

  /** The predictors by label, if the section holds several. */
  static Optional<JsonValue> parts(JsonValue json, Family.Labels labels) {
    if (labels == Family.Labels.SURVIVAL || labels == Family.Labels.ORDERED) {
      String own = labels == Family.Labels.SURVIVAL ? "baseline" : "thresholds";
      json.get(own);
      return Optional.of(json.withKeys("kind", "outputs", own).get("outputs"));
    }
    String key = isJoint(json) ? "outputs" : "classes";
    return isJoint(json) || json.get("kind").text().equals(ONE_VERSUS_REST)
        ? Optional.of(json.withKeys("kind", key).get(key))
        : Optional.empty();
  }

  static LinkFunction read(JsonValue json, boolean joint, Layout layout, ModelFile file) {
    String kind =
        json.get("kind")
            .oneOf(
                joint ? new String[] {LINEAR, ADDITIVE} : new String[] {LINEAR, ADDITIVE, KERNEL});
    boolean additive = kind.equals(ADDITIVE);
    json.get("kind")
        .require(
            !(layout instanceof Layout.Named named)
                || named.features().stream()
                    .allMatch(
                        feature ->
                            !(feature instanceof Feature.Category category)
                                || category.coded() == additive),
            "additive if the categories are coded, and only then");
    if (additive) {
      return new LinkFunction.Additive(
          AdditiveJson.read(json, layout), coefficient(json.get("intercept")));
    }
    int width = layout instanceof Layout.Indexed indexed ? indexed.width() : layout.names().size();
    if (kind.equals(KERNEL)) {
      json.requireMemory(200.0 * width);
      return kernel(json, layout.names(), file);
    }
    JsonValue coefficients = json.withKeys("kind", "intercept", "coefficients").get("coefficients");
    coefficients.require(
        coefficients.keys().size() == width, "one for each of the schema's " + width + " columns");
    return new Linear(
        layout.names().stream().mapToDouble(name -> coefficient(coefficients.get(name))).toArray(),
        coefficient(json.get("intercept")));
  }

  private static KernelSum kernel(JsonValue json, List<String> names, ModelFile file) {
    json.withKeys(
        "kind",
        "intercept",
        "kernel",
        "formula",
        "columns",
        "shifts",
        "scales",
        "centers",
        "coefficients");
    Map<String, Integer> unused = new HashMap<>();
    names.forEach(name -> unused.put(name, unused.size()));
    List<JsonValue> used = json.get("columns").list(name -> name);
    int[] columns = new int[used.size()];
    for (int j = 0; j < columns.length; j++) {
      Integer column = unused.remove(used.get(j).text());
      used.get(j).require(column != null, "one of the schema's columns, given once");
      columns[j] = Objects.requireNonNull(column);
    }
    Part kernel = file.part("kernel", json.get("kernel"));
    Optional<KernelFormula> declared =
        file.declared(
            json,
            "formula",
            formula ->
                new KernelFormula(
                    formula.withKeys("radial", "profile").get("radial").flag(),
                    formula.get("profile").expression()),
            () -> Migration.formula(kernel, columns.length));
    double[][] centres = json.get("centers").rows(columns.length);
    List<Double> coefficients = json.get("coefficients").list(PredictorJson::coefficient);
    json.require(
        centres.length > 0 && coefficients.size() == centres.length,
        "given a centre or more, and a coefficient per centre");
    return new KernelSum(
        kernel.spec().text(),
        file.resolver().formula(kernel, columns.length, declared),
        columns,
        json.get("shifts").numbers(columns.length),
        json.get("scales").positive(columns.length),
        centres,
        coefficients.stream().mapToDouble(Double::doubleValue).toArray(),
        coefficient(json.get("intercept")));
  }

  private static double coefficient(JsonValue json) {
    json.require(
        Math.abs(json.number()) <= MAX_COEFFICIENT,
        "at most 1e300 in size, or predictions overflow");
    return json.number();
  }
}
