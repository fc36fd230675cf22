package org.onsager.scorer.model;

import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import org.onsager.scorer.json.JsonObject;
import org.onsager.scorer.json.JsonValue;

/**
 * How the training rows were spread, for new rows to be set beside. It holds only shares, between
 * edges that are round numbers.
 *
 * @param rows how many the shares are of, which may be a sample
 * @param inputs by name; none for sparse rows
 * @param links by output, without offsets
 */
public record Profile(long rows, Map<String, Shares> inputs, List<Shares> links) {
  /**
   * Those of one column.
   *
   * @param edges from which each band but the first starts; none for a category
   * @param shares of each band or level, and last of the missing cells
   * @param range encloses the numbers, unless they were all equal
   */
  public record Shares(double[] edges, double[] shares, Optional<Feature.Range> range) {
    private JsonObject json() {
      return new JsonObject()
          .with("edges", edges)
          .with("shares", shares)
          .withAny("range", range.map(ends -> new double[] {ends.low(), ends.high()}));
    }

    private static Shares read(JsonValue json, OptionalInt levels) {
      double[] edges = json.withKeys("edges", "shares", "range").get("edges").ascending();
      double[] shares = json.get("shares").numbers(levels.orElse(edges.length + 1) + 1);
      json.get("shares")
          .require(
              Arrays.stream(shares).allMatch(share -> share >= 0 && share <= 1), "from 0 to 1");
      return new Shares(
          edges,
          shares,
          json.find("range")
              .map(ends -> ends.numbers(2))
              .map(ends -> new Feature.Range(ends[0], ends[1])));
    }
  }

  JsonObject json() {
    JsonObject named = new JsonObject();
    inputs.forEach((name, shares) -> named.with(name, shares.json()));
    return new JsonObject()
        .with("rows", rows)
        .with("inputs", named)
        .with("links", links.stream().map(Shares::json).toList());
  }

  static Profile read(JsonValue json, Layout layout, int outputs) {
    JsonValue named = json.withKeys("rows", "inputs", "links").get("inputs");
    Map<String, Shares> inputs = new LinkedHashMap<>();
    if (!named.keys().isEmpty() && layout instanceof Layout.Named columns) {
      for (Feature feature : columns.features()) {
        inputs.put(
            feature.name(),
            Shares.read(
                named.get(feature.name()),
                feature instanceof Feature.Category category
                    ? OptionalInt.of(category.levels().size())
                    : OptionalInt.empty()));
      }
    }
    named.require(inputs.size() == named.keys().size(), "those of the schema");
    List<Shares> links = json.get("links").list(each -> Shares.read(each, OptionalInt.empty()));
    json.get("links").require(links.size() == outputs, "an array of " + outputs);
    json.get("rows").require(json.get("rows").whole() > 0, "positive");
    return new Profile(json.get("rows").whole(), inputs, links);
  }
}
