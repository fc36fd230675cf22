package org.onsager.scorer.model;

import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.onsager.scorer.json.JsonObject;
import org.onsager.scorer.json.JsonValue;
import org.onsager.scorer.row.CalendarField;

/** A predictor of the kind "additive" in a model file. */
final class AdditiveJson {
  private AdditiveJson() {}

  static JsonObject write(List<AdditiveTerm> terms, JsonObject predictor) {
    Map<TermAxis, Integer> axes = new LinkedHashMap<>();
    terms.forEach(term -> term.axes().forEach(axis -> axes.putIfAbsent(axis, axes.size())));
    return predictor
        .with(
            "axes",
            axes.keySet().stream()
                .map(
                    axis ->
                        new JsonObject()
                            .with("input", axis.input())
                            .with("shape", axis.shape())
                            .withAny(
                                "part",
                                axis.part().map(part -> part.name().toLowerCase(Locale.ROOT)))
                            .withAny(
                                "knots",
                                Optional.of(axis.knots())
                                    .filter(knots -> axis.shape() != TermAxis.Shape.LEVELS)))
                .toList())
        .with(
            "terms",
            terms.stream()
                .map(
                    term ->
                        new JsonObject()
                            .with("axes", term.axes().stream().map(axes::get).toList())
                            .with("mean", term.mean())
                            .with("importance", term.importance())
                            .with("degreesOfFreedom", term.freedom())
                            .with("values", term.values())
                            .with("errors", term.errors())
                            .with("shares", term.shares()))
                .toList());
  }

  static List<AdditiveTerm> read(JsonValue json, Layout layout) {
    json.withKeys("kind", "intercept", "axes", "terms")
        .require(layout instanceof Layout.Named, "that of named columns");
    Map<String, Feature> features = new HashMap<>();
    ((Layout.Named) layout).features().forEach(feature -> features.put(feature.name(), feature));
    List<String> columns = layout.names();
    List<TermAxis> axes = json.get("axes").list(axis -> axis(axis, features, columns));
    return json.get("terms").list(term -> term(term, axes));
  }

  private static TermAxis axis(
      JsonValue json, Map<String, Feature> features, List<String> columns) {
    String input = json.get("input").text();
    int column = columns.indexOf(input);
    json.get("input")
        .require(features.containsKey(input) && column >= 0, "one of the schema's columns");
    Feature feature = Objects.requireNonNull(features.get(input));
    TermAxis.Shape shape = json.get("shape").oneOf(TermAxis.Shape.values());
    json.get("shape")
        .require(
            shape == TermAxis.Shape.LEVELS || feature instanceof Feature.Numeric,
            "levels, for a category");
    if (feature instanceof Feature.Category category) {
      json.withKeys("input", "shape");
      return TermAxis.ofLevels(category, column);
    }
    if (shape == TermAxis.Shape.LEVELS) {
      JsonValue name = json.withKeys("input", "shape", "part").get("part");
      Optional<CalendarField> part =
          CalendarField.named(name.text()).filter(field -> !field.levels().isEmpty());
      name.require(part.isPresent(), "a part of a date, such as month");
      return TermAxis.ofPart(input, column, part.orElseThrow());
    }
    double[] knots = json.withKeys("input", "shape", "knots").get("knots").ascending();
    json.get("knots").require(knots.length > 0 || shape == TermAxis.Shape.STEPS, "one or more");
    return TermAxis.ofNumber(feature, column, shape, knots);
  }

  private static AdditiveTerm term(JsonValue json, List<TermAxis> all) {
    json.withKeys("axes", "mean", "importance", "degreesOfFreedom", "values", "errors", "shares");
    List<TermAxis> axes = json.get("axes").list(place -> all.get(place.whole(0, all.size() - 1)));
    double cells = axes.stream().mapToDouble(TermAxis::cells).reduce(1, (a, b) -> a * b);
    json.get("axes")
        .require(
            !axes.isEmpty() && axes.size() <= AdditiveTerm.MAX_AXES,
            "1 to " + AdditiveTerm.MAX_AXES);
    double[] values = json.get("values").numbers((int) cells);
    json.get("values")
        .require(
            Arrays.stream(values)
                .allMatch(value -> Math.abs(value) <= PredictorJson.MAX_COEFFICIENT),
            "at most 1e300 in size, or predictions overflow");
    return new AdditiveTerm(
        axes,
        values,
        json.get("errors").numbers(values.length),
        json.get("shares").numbers(values.length),
        json.get("mean").number(),
        json.get("importance").number(),
        json.get("degreesOfFreedom").number());
  }
}
