package org.onsager.app.model;

import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.onsager.app.io.JsonObject;
import org.onsager.app.io.JsonValue;
import org.onsager.app.schema.Feature;
import org.onsager.app.score.SurvivalCurve;
import org.onsager.core.function.Responses;
import org.onsager.core.survival.RiskSets;

/**
 * The cumulative hazard H₀(t) of a row whose link is 0, so that S(t) = exp(−H₀(t)·exp z). It is
 * held as a logarithm, since no real row may have a link near 0.
 *
 * @param curves one for each level of the strata, or else one
 */
public record Baseline(
    String event, Optional<Feature.Category> strata, List<SurvivalCurve> curves) {
  /** Sums the logarithms of the hazard's jumps, which are given for each row. */
  public static Baseline of(
      String event, Optional<Feature.Category> strata, Responses rows, double[] logJumps) {
    double[] times = rows.columns()[Responses.TIME];
    List<SortedMap<Double, Double>> jumps =
        Stream.<SortedMap<Double, Double>>generate(TreeMap::new)
            .limit(strata.map(column -> column.levels().size()).orElse(1))
            .toList();
    RiskSets sets = RiskSets.of(rows);
    for (RiskSets.Tie tie : sets.ties()) {
      // A tie has one jump, at the earliest of its times.
      int i = sets.order()[tie.to() - 1];
      if (Double.isFinite(logJumps[i])) {
        jumps.get((int) rows.columns()[Responses.STRATUM][i]).put(times[i] + 0.0, logJumps[i]);
      }
    }
    return new Baseline(event, strata, jumps.stream().map(Baseline::cumulative).toList());
  }

  private static SurvivalCurve cumulative(SortedMap<Double, Double> jumps) {
    double[] logs = jumps.values().stream().mapToDouble(jump -> jump).toArray();
    for (int k = 1; k < logs.length; k++) {
      logs[k] =
          Math.max(logs[k - 1], logs[k]) + Math.log1p(Math.exp(-Math.abs(logs[k - 1] - logs[k])));
    }
    return new SurvivalCurve(jumps.keySet().stream().mapToDouble(time -> time).toArray(), logs);
  }

  /** That of one stratum alone. */
  public Baseline only(int stratum) {
    return new Baseline(event, Optional.empty(), List.of(curves.get(stratum)));
  }

  JsonObject json() {
    return new JsonObject()
        .with("event", event)
        .with("strata", strata.map(Feature::name))
        .with(
            "curves",
            IntStream.range(0, curves.size())
                .mapToObj(
                    k ->
                        new JsonObject()
                            .with("stratum", strata.map(column -> column.levels().get(k)))
                            .with("times", curves.get(k).times())
                            .with("logHazards", curves.get(k).logHazards()))
                .toList());
  }

  static Baseline read(JsonValue json) {
    JsonValue curves = json.withKeys("event", "strata", "curves").get("curves");
    Optional<Feature.Category> strata =
        json.get("strata")
            .optionalText()
            .map(
                name ->
                    Feature.Category.ofLabels(
                        name, curves.list(curve -> curve.get("stratum").text())));
    List<SurvivalCurve> read = curves.list(Baseline::readCurve);
    curves.require(strata.isPresent() || read.size() == 1, "one, where there are no strata");
    return new Baseline(json.get("event").text(), strata, read);
  }

  private static SurvivalCurve readCurve(JsonValue json) {
    double[] times =
        PredictorJson.numbers(json.withKeys("stratum", "times", "logHazards").get("times"));
    double[] logs = PredictorJson.numbers(json.get("logHazards"));
    json.require(
        times.length == logs.length
            && IntStream.range(1, times.length)
                .allMatch(k -> times[k - 1] < times[k] && logs[k - 1] <= logs[k]),
        "a hazard for each time, both rising");
    return new SurvivalCurve(times, logs);
  }
}
