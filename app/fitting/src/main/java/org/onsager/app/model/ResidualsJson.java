package org.onsager.app.model;

import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.onsager.app.io.JsonObject;
import org.onsager.app.io.JsonValue;
import org.onsager.app.score.ResidualQuantiles;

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
    double[] levels = ascending(json.get("levels"));
    double[] edges = ascending(json.get("edges"));
    json.get("levels")
        .require(
            levels.length >= 2 && levels[0] == 0 && levels[levels.length - 1] < 1,
            "two or more, from 0 to below 1");
    Function<JsonValue, double[]> byLevel =
        array -> {
          double[] values = PredictorJson.numbers(array);
          array.require(values.length == levels.length, "a number for each level");
          return values;
        };
    double[][] lows = json.get("low").list(byLevel).toArray(double[][]::new);
    double[][] highs = json.get("high").list(byLevel).toArray(double[][]::new);
    json.require(
        lows.length == edges.length + 1
            && highs.length == lows.length
            && IntStream.range(0, lows.length)
                .allMatch(
                    b ->
                        IntStream.range(0, levels.length).allMatch(k -> lows[b][k] <= highs[b][k])),
        "a low and a high end, in that order, for each band");
    return new ResidualQuantiles(levels, byLevel.apply(json.get("coverage")), edges, lows, highs);
  }

  private static double[] ascending(JsonValue json) {
    double[] values = PredictorJson.numbers(json);
    json.require(
        IntStream.range(1, values.length).allMatch(k -> values[k - 1] < values[k]), "ascending");
    return values;
  }
}
