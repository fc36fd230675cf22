package org.onsager.app.model;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.onsager.app.io.JsonValue;
import org.onsager.app.schema.Classes;
import org.onsager.app.schema.Conventions;
import org.onsager.app.schema.Feature;
import org.onsager.app.schema.Layout;
import org.onsager.app.schema.Offset;
import org.onsager.app.schema.Schema;
import org.onsager.app.schema.Terms;
import org.onsager.core.plugin.Context;

/** The "schema" section of a model file. */
final class SchemaJson {
  private SchemaJson() {}

  static Map<String, @Nullable Object> write(Schema schema) {
    Map<String, @Nullable Object> json = new LinkedHashMap<>();
    json.put("target", schema.target());
    json.put(
        "classes",
        schema
            .classes()
            .map(
                classes ->
                    new TreeMap<>(
                        Map.of("negative", classes.negative(), "positive", classes.positive())))
            .orElse(null));
    if (!schema.events().equals(Schema.USUAL_EVENTS)) {
      json.put("events", schema.events());
    }
    if (schema.layout() instanceof Layout.Indexed indexed) {
      json.put("layout", "indexed");
      json.put("base", indexed.base());
      json.put("width", indexed.width());
    } else if (schema.layout() instanceof Layout.Named named) {
      json.put("layout", "named");
      json.put("offset", named.offset().map(Offset::column).orElse(null));
      named.offset().filter(Offset::exposure).ifPresent(offset -> json.put("exposure", true));
      json.put("imputed", named.imputed());
      named.conventions().na().ifPresent(cells -> json.put("na", cells));
      named
          .conventions()
          .headless()
          .ifPresent(
              headless ->
                  json.put(
                      "noHeader",
                      new TreeMap<>(
                          Map.of("columns", headless.columns(), "target", headless.target()))));
      json.put("columns", named.features().stream().map(SchemaJson::writeFeature).toList());
      if (!named.terms().isEmpty()) {
        json.put("terms", TermsJson.write(named.terms()));
      }
    }
    return json;
  }

  private static Map<String, Object> writeFeature(Feature feature) {
    Map<String, Object> json = new LinkedHashMap<>();
    json.put("name", feature.name());
    if (feature instanceof Feature.Numeric numeric) {
      json.put("type", numeric.dates() ? "date" : "number");
      json.put("mean", numeric.mean());
      if (numeric.marksMissing()) {
        json.put("indicator", true);
      }
    } else if (feature instanceof Feature.Category category) {
      json.put("type", "category");
      json.put("levels", category.levels());
      json.put("shares", category.shares());
      json.put("reference", category.reference());
    }
    if (!feature.equals(feature.withHidden(false))) {
      json.put("hidden", true);
    }
    return json;
  }

  static Schema read(JsonValue json, Context context) {
    Optional<Classes> classes =
        json.get("classes")
            .optional()
            .map(
                pair ->
                    new Classes(
                        pair.withKeys("negative", "positive").get("negative").text(),
                        pair.get("positive").text()));
    return new Schema(
        readLayout(json, context),
        json.get("target").text(),
        classes,
        json.find("events")
            .map(labels -> labels.list(JsonValue::text))
            .orElse(Schema.USUAL_EVENTS));
  }

  private static Layout readLayout(JsonValue json, Context context) {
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
        "columns",
        "terms");
    List<Feature> features =
        json.get("columns")
            .list(
                column ->
                    readFeature(column)
                        .withHidden(column.find("hidden").map(JsonValue::flag).orElse(false)));
    return new Layout.Named(
        features,
        json.get("offset")
            .optional()
            .map(
                column ->
                    new Offset(
                        column.text(), json.find("exposure").map(JsonValue::flag).orElse(false))),
        json.get("imputed").flag(),
        new Conventions(
            json.find("na").map(cells -> cells.list(JsonValue::text)),
            json.find("noHeader").map(SchemaJson::readHeadless)),
        json.find("terms")
            .map(terms -> TermsJson.read(terms, features, context))
            .orElse(Terms.NONE));
  }

  private static Conventions.Headless readHeadless(JsonValue json) {
    int columns = json.withKeys("columns", "target").get("columns").whole(1, Integer.MAX_VALUE);
    return new Conventions.Headless(columns, json.get("target").whole(1, columns));
  }

  private static Feature readFeature(JsonValue json) {
    String type = json.get("type").text();
    if (type.equals("number") || type.equals("date")) {
      json.withKeys("name", "type", "mean", "indicator", "hidden");
      return new Feature.Numeric(
          json.get("name").text(),
          json.get("mean").number(),
          type.equals("date"),
          json.find("indicator").map(JsonValue::flag).orElse(false));
    }
    json.get("type").require(type.equals("category"), "'number', 'date' or 'category'");
    json.withKeys("name", "type", "levels", "shares", "reference", "hidden");
    return new Feature.Category(
        json.get("name").text(),
        json.get("levels").list(JsonValue::text),
        json.get("shares").list(JsonValue::number),
        json.get("reference").flag());
  }
}
