package org.onsager.scorer.model;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import org.onsager.scorer.json.JsonObject;
import org.onsager.scorer.json.JsonValue;

/**
 * What a model keeps of its training rows, to judge and to explain its predictions.
 *
 * @param constants by output, the link of the constant model; or its thresholds
 * @param risks none if none was estimated; else one, or one for each class against the rest
 * @param means of the columns that have a coefficient, unless the layout knows them
 * @param residuals found when first asked for, which most fits never are
 * @param groups the column whose equal cells were held out together
 * @param profile found when first asked for; empty if the model file is older
 */
public record Training(
    double[] constants,
    List<Estimate> risks,
    Optional<Map<String, Double>> means,
    Supplier<Residuals> residuals,
    Optional<String> groups,
    Optional<Supplier<Profile>> profile) {

  /**
   * The ends of the prediction intervals.
   *
   * @param plain by output; none for classes and survival, or if no row was held out
   * @param weighted the same for rows whose weight is known, if heavier rows vary less
   */
  public record Residuals(List<ResidualQuantiles> plain, List<ResidualQuantiles> weighted) {
    public static final Supplier<Residuals> NONE = () -> new Residuals(List.of(), List.of());
  }

  /** A risk, and the name of the method that estimated it. */
  public record Estimate(String method, String metric, double value, OptionalDouble standardError) {
    private JsonObject json() {
      return new JsonObject()
          .with("method", method)
          .with("metric", metric)
          .with("value", value)
          .with("standardError", standardError);
    }

    private static Estimate read(JsonValue json) {
      json.withKeys("method", "metric", "value", "standardError");
      return new Estimate(
          json.get("method").text(),
          json.get("metric").text(),
          json.get("value").number(),
          json.get("standardError").optional().stream().mapToDouble(JsonValue::number).findFirst());
    }
  }

  /** That of one class against the rest. */
  public Training part(int label) {
    return new Training(
        new double[] {constants[label]},
        risks.isEmpty() ? risks : List.of(risks.get(label)),
        means,
        Residuals.NONE,
        groups,
        profile.map(
            all ->
                () ->
                    new Profile(
                        all.get().rows(),
                        all.get().inputs(),
                        List.of(all.get().links().get(label)))));
  }

  JsonObject json() {
    return new JsonObject()
        .with("constants", constants)
        .withAny("risks", any(risks, Estimate::json))
        .withAny("means", means)
        .withAny("residuals", any(residuals.get().plain(), ResidualsJson::write))
        .withAny("weightedResiduals", any(residuals.get().weighted(), ResidualsJson::write))
        .withAny("groups", groups)
        .withAny("profile", profile.map(found -> found.get().json()));
  }

  private static <T> Optional<List<JsonObject>> any(List<T> items, Function<T, JsonObject> json) {
    return items.isEmpty() ? Optional.empty() : Optional.of(items.stream().map(json).toList());
  }

  static Training read(JsonValue json, Layout layout, int outputs, int constantCount, int risks) {
    json.withKeys(
        "constants", "risks", "means", "residuals", "weightedResiduals", "groups", "profile");
    double[] constants = json.get("constants").numbers(constantCount);
    Residuals residuals =
        new Residuals(
            list(json, "residuals", ResidualsJson::read, outputs),
            list(json, "weightedResiduals", ResidualsJson::read, outputs));
    return new Training(
        constants,
        list(json, "risks", Estimate::read, risks),
        json.find("means").map(means -> byName(means, layout)),
        () -> residuals,
        json.find("groups").map(JsonValue::text),
        json.find("profile")
            .map(each -> Profile.read(each, layout, outputs))
            .map(known -> () -> known));
  }

  private static Map<String, Double> byName(JsonValue json, Layout layout) {
    json.require(
        Set.copyOf(layout.names()).containsAll(json.keys()), "those of the schema's columns");
    return json.map(JsonValue::number);
  }

  private static <T> List<T> list(
      JsonValue json, String key, Function<JsonValue, T> element, int size) {
    if (json.find(key).isEmpty()) {
      return List.of();
    }
    List<T> items = json.get(key).list(element);
    json.get(key).require(items.size() == size, "an array of " + size);
    return items;
  }
}
