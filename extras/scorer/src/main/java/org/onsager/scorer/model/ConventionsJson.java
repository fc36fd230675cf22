package org.onsager.scorer.model;

import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import org.onsager.scorer.json.JsonObject;
import org.onsager.scorer.json.JsonValue;
import org.onsager.scorer.row.Amount;
import org.onsager.scorer.row.DateStyle;

/** The keys of a model file's schema that say how its files are written. */
final class ConventionsJson {
  private ConventionsJson() {}

  static JsonObject write(Conventions conventions, JsonObject schema) {
    return schema
        .withAny("na", conventions.na())
        .withAny(
            "noHeader",
            conventions
                .headless()
                .map(
                    each ->
                        new JsonObject()
                            .with("columns", each.columns())
                            .with("target", each.target())))
        .withAny(
            "amounts",
            byName(
                conventions.amounts(),
                each ->
                    new JsonObject()
                        .with("unit", each.unit())
                        .with("decimal", String.valueOf(each.decimal()))))
        .withAny(
            "dates",
            byName(
                conventions.dates(),
                each ->
                    new JsonObject()
                        .with("pattern", each.pattern())
                        .with("firstYear", each.firstYear())
                        .with("localClock", each.localClock())));
  }

  private static <T> Optional<Map<String, JsonObject>> byName(
      Map<String, T> columns, Function<T, JsonObject> write) {
    Map<String, JsonObject> json = new TreeMap<>();
    columns.forEach((name, each) -> json.put(name, write.apply(each)));
    return Optional.of(json).filter(all -> !all.isEmpty());
  }

  static Conventions read(JsonValue schema) {
    return new Conventions(
        schema.find("na").map(JsonValue::texts),
        schema.find("noHeader").map(ConventionsJson::headless),
        schema.find("amounts").map(all -> all.map(ConventionsJson::amount)).orElse(Map.of()),
        schema.find("dates").map(all -> all.map(ConventionsJson::dateStyle)).orElse(Map.of()));
  }

  private static Conventions.Headless headless(JsonValue json) {
    int columns = json.withKeys("columns", "target").get("columns").whole(1, Integer.MAX_VALUE);
    return new Conventions.Headless(columns, json.get("target").whole(1, columns));
  }

  private static Amount amount(JsonValue json) {
    return new Amount(
        json.withKeys("unit", "decimal").get("unit").text(),
        json.get("decimal").oneOf(new Character[] {'.', ','}));
  }

  private static DateStyle dateStyle(JsonValue json) {
    Optional<String> pattern =
        json.withKeys("pattern", "firstYear", "localClock").get("pattern").optionalText();
    try {
      pattern.ifPresent(DateStyle::formatter);
    } catch (IllegalArgumentException e) {
      json.get("pattern").require(false, "a pattern of dates");
    }
    return new DateStyle(
        pattern,
        json.get("firstYear").whole(1900, DateStyle.USUAL_FIRST_YEAR),
        json.get("localClock").flag());
  }
}
