package org.onsager.scorer.model;

import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.onsager.scorer.json.JsonObject;
import org.onsager.scorer.json.JsonValue;

/**
 * The cumulative hazard H₀(t) of a row whose link is 0, so that S(t) = exp(−H₀(t)·exp z). It is
 * held as a logarithm, since no real row may have a link near 0.
 *
 * @param curves one for each level of the strata, or else one
 * @param start the column of the times after which rows are at risk, if the fit had one
 */
public record Baseline(
    String event,
    Optional<String> start,
    Optional<Feature.Category> strata,
    List<SurvivalCurve> curves) {
  /**
   * The largest link. The hazard is relative to a row of zeros, which may be so far from any real
   * row that only its logarithm is finite. So a link overflows only if it also does beside the
   * baseline.
   */
  public double maxLink() {
    double least = 0;
    for (SurvivalCurve curve : curves) {
      least = curve.logHazards().length == 0 ? least : Math.min(least, curve.logHazards()[0]);
    }
    return Math.log(Double.MAX_VALUE) - least;
  }

  /** That of one stratum alone. */
  public Baseline only(int stratum) {
    return new Baseline(event, start, Optional.empty(), List.of(curves.get(stratum)));
  }

  JsonObject json() {
    return new JsonObject()
        .with("event", event)
        .withAny("start", start)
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
    JsonValue curves = json.withKeys("event", "start", "strata", "curves").get("curves");
    Optional<Feature.Category> strata =
        json.get("strata")
            .optionalText()
            .map(
                name ->
                    Feature.Category.ofLabels(
                        name, SchemaJson.levels(curves, curve -> curve.get("stratum").text())));
    List<SurvivalCurve> read = curves.list(Baseline::readCurve);
    curves.require(
        strata.isPresent()
            || (read.size() == 1
                && curves.list(curve -> curve.get("stratum").optional()).get(0).isEmpty()),
        "one with no stratum, where there are no strata");
    return new Baseline(
        json.get("event").text(), json.find("start").map(JsonValue::text), strata, read);
  }

  private static SurvivalCurve readCurve(JsonValue json) {
    double[] times = json.withKeys("stratum", "times", "logHazards").get("times").numbers();
    double[] logs = json.get("logHazards").numbers();
    json.require(
        times.length == logs.length
            && IntStream.range(1, times.length)
                .allMatch(k -> times[k - 1] < times[k] && logs[k - 1] <= logs[k]),
        "a hazard for each time, both rising");
    return new SurvivalCurve(times, logs);
  }
}
