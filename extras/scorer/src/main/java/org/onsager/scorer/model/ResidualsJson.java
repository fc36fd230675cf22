package org.onsager.scorer.model;

import java.util.List;
import java.util.stream.IntStream;
import org.onsager.scorer.json.JsonObject;
import org.onsager.scorer.json.JsonValue;

/** One output's "residuals" in a model file. */
final class ResidualsJson {
  private ResidualsJson() {}

  static JsonObject write(ResidualQuantiles table) {
    return new JsonObject()
        .with("levels", table.levels())
        .with("coverage", table.coverage())
        .with("edges", table.edges())
        .with("low", List.of(table.lows()))
        .with("high", List.of(table.highs()));
  }

  static ResidualQuantiles read(JsonValue json) {
    json.withKeys("levels", "coverage", "edges", "low", "high");
    double[] levels = json.get("levels").ascending();
    double[] edges = json.get("edges").ascending();
    json.get("levels")
        .require(
            levels.length >= 2 && levels[0] == 0 && levels[levels.length - 1] < 1,
            "two or more, from 0 to below 1");

    double[][] lows = json.get("low").rows(levels.length);
    double[][] highs = json.get("high").rows(levels.length);
    json.require(
        lows.length == edges.length + 1
            && highs.length == lows.length
            && IntStream.range(0, lows.length)
                .allMatch(
                    b ->
                        IntStream.range(0, levels.length).allMatch(k -> lows[b][k] <= highs[b][k])),
        "a low and a high end, in that order, for each band");
    return new ResidualQuantiles(
        levels, json.get("coverage").numbers(levels.length), edges, lows, highs);
  }
}
