package org.onsager.scorer.model;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.onsager.scorer.json.JsonObject;
import org.onsager.scorer.json.JsonValue;

/** The "schema" section of a model file. */
final class SchemaJson {
  private SchemaJson() {}

  static JsonObject write(Schema schema) {
    JsonObject json =
        new JsonObject()
            .with("target", schema.target())
            .with(
                "classes",
                schema
                    .classes()
                    .map(
                        pair ->
                            new JsonObject()
                                .with("negative", pair.negative())
                                .with("positive", pair.positive())))
            .withAny(
                "events",
                Optional.of(schema.events()).filter(events -> !events.equals(Schema.USUAL_EVENTS)));
    if (schema.layout() instanceof Layout.Indexed indexed) {
      return json.with("layout", "indexed")
          .with("base", indexed.base())
          .with("width", indexed.width());
    }
    Layout.Named named = (Layout.Named) schema.layout();
    JsonObject start =
        json.with("layout", "named")
            .with("offset", named.offset().map(Offset::column))
            .withFlag("exposure", named.offset().filter(Offset::exposure).isPresent())
            .with("imputed", named.imputed());
    return ConventionsJson.write(named.conventions(), start)
        .with("columns", named.features().stream().map(SchemaJson::writeFeature).toList())
        .withAny(
            "terms",
            Optional.of(named.terms()).filter(terms -> !terms.isEmpty()).map(TermsJson::write));
  }

  private static JsonObject writeFeature(Feature feature) {
    JsonObject json = new JsonObject().with("name", feature.name());
    if (feature instanceof Feature.Numeric number) {
      return json.with("type", number.dates() ? "date" : "number")
          .with("mean", number.mean())
          .withAny("range", number.range().map(range -> new double[] {range.low(), range.high()}))
          .withFlag("indicator", number.marksMissing())
          .withFlag("hidden", number.hidden());
    }
    Feature.Category category = (Feature.Category) feature;
    return json.with("type", "category")
        .with("levels", category.levels())
        .with("shares", category.shares())
        .with("reference", category.reference())
        .withFlag("hidden", category.hidden())
        .withFlag("coded", category.coded());
  }

  static Schema read(JsonValue json, ModelFile file) {
    Optional<Classes> classes =
        json.get("classes")
            .optional()
            .map(
                pair ->
                    new Classes(
                        pair.withKeys("negative", "positive").get("negative").text(),
                        pair.get("positive").text()));
    return new Schema(
        readLayout(json, file),
        json.get("target").text(),
        classes,
        json.find("events").map(JsonValue::texts).orElse(Schema.USUAL_EVENTS));
  }

  private static Layout readLayout(JsonValue json, ModelFile file) {
    String layout = json.get("layout").text();
    if (layout.equals("indexed")) {
      json.withKeys("target", "classes", "layout", "base", "width");
      return new Layout.Indexed(
          json.get("base").whole(0, 1), json.get("width").whole(0, Integer.MAX_VALUE));
    }
    json.get("layout").require(layout.equals("named"), "'named' or 'indexed'");
    json.withKeys(
        "target",
        "classes",
        "events",
        "layout",
        "offset",
        "exposure",
        "imputed",
        "na",
        "noHeader",
        "amounts",
        "dates",
        "columns",
        "terms");
    List<Feature> features =
        json.get("columns").list(column -> readFeature(column).withHidden(column.flag("hidden")));
    Layout.Named named =
        new Layout.Named(
            features,
            json.get("offset")
                .optional()
                .map(column -> new Offset(column.text(), json.flag("exposure"))),
            json.get("imputed").flag(),
            ConventionsJson.read(json),
            json.find("terms")
                .map(terms -> TermsJson.read(terms, features, file))
                .orElse(Terms.NONE));
    named
        .repeatedName()
        .ifPresent(name -> json.require(false, "without two columns called '" + name + "'"));
    return named;
  }

  private static Feature readFeature(JsonValue json) {
    String type = json.get("type").text();
    if (type.equals("number") || type.equals("date")) {
      json.withKeys("name", "type", "mean", "range", "indicator", "hidden");
      return new Feature.Numeric(
          json.get("name").text(),
          json.get("mean").number(),
          type.equals("date"),
          json.flag("indicator"),
          false,
          json.find("range")
              .map(range -> range.numbers(2))
              .map(ends -> new Feature.Range(ends[0], ends[1])));
    }
    json.get("type").require(type.equals("category"), "'number', 'date' or 'category'");
    json.withKeys("name", "type", "levels", "shares", "reference", "hidden", "coded");
    return readCategory(json, json.get("reference").flag());
  }

  static Feature.Category readCategory(JsonValue json, boolean reference) {
    List<String> levels = levels(json.get("levels"), JsonValue::text);
    List<Double> shares = Arrays.stream(json.get("shares").numbers(levels.size())).boxed().toList();
    return new Feature.Category(
        json.get("name").text(), levels, shares, reference, false, json.flag("coded"));
  }

  static List<String> levels(JsonValue json, Function<JsonValue, String> level) {
    List<String> levels = json.list(level);
    json.require(
        !levels.isEmpty() && Set.copyOf(levels).size() == levels.size(),
        "one or more distinct levels");
    return levels;
  }
}
