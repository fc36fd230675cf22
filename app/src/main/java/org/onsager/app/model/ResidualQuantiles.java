package org.onsager.app.model;

import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.onsager.app.io.JsonObject;
import org.onsager.app.io.JsonValue;

/**
 * The ends of one output's prediction intervals, as scaled residuals. They are linear in the level
 * between those that are stored.
 *
 * @param levels ascending from 0, to the highest that the rows support
 * @param coverage by level, the share of the held-out rows that the ends enclose
 * @param edges the links, ascending, at which one band of predictions ends and the next starts
 * @param lows by band and then by level
 */
public record ResidualQuantiles(
    double[] levels, double[] coverage, double[] edges, double[][] lows, double[][] highs) {

  double highestLevel() {
    return levels[levels.length - 1];
  }

  double coverage(double level) {
    return interpolate(levels, coverage, level);
  }

  double low(double link, double level) {
    return interpolate(levels, lows[band(link)], level);
  }

  double high(double link, double level) {
    return interpolate(levels, highs[band(link)], level);
  }

  private int band(double link) {
    int place = Arrays.binarySearch(edges, link);
    return place >= 0 ? place + 1 : -place - 1;
  }

  /** The line through points whose first coordinates ascend, which is flat beyond its ends. */
  static double interpolate(double[] xs, double[] ys, double x) {
    int place = Arrays.binarySearch(xs, x);
    int next = -place - 1;
    if (place >= 0 || next == 0 || next == xs.length) {
      return ys[place >= 0 ? place : Math.max(0, next - 1)];
    }
    double share = (x - xs[next - 1]) / (xs[next] - xs[next - 1]);
    return ys[next - 1] + share * (ys[next] - ys[next - 1]);
  }

  JsonObject json() {
    return new JsonObject()
        .with("levels", levels)
        .with("coverage", coverage)
        .with("edges", edges)
        .with("low", List.of(lows))
        .with("high", List.of(highs));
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
