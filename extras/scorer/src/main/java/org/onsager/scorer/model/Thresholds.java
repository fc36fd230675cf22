package org.onsager.scorer.model;

import java.util.List;
import java.util.stream.IntStream;
import org.onsager.scorer.json.JsonObject;
import org.onsager.scorer.json.JsonValue;

/**
 * Where the link z passes from each of some ordered classes to the next. Under an inverse link h, a
 * row lies above class k with the probability h(z − θₖ).
 *
 * @param values θ, one fewer than the classes
 */
public record Thresholds(List<String> classes, double[] values) {
  JsonObject json() {
    return new JsonObject().with("classes", classes).with("values", values);
  }

  static Thresholds read(JsonValue json, boolean rising) {
    JsonValue labels = json.withKeys("classes", "values").get("classes");
    List<String> classes = SchemaJson.levels(labels, JsonValue::text);
    labels.require(classes.size() > 1, "two or more");
    double[] values = json.get("values").numbers(classes.size() - 1);
    json.get("values")
        .require(
            !rising || IntStream.range(1, values.length).allMatch(k -> values[k - 1] < values[k]),
            "rising");
    return new Thresholds(classes, values);
  }
}
