package org.onsager.app.cli;

import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.onsager.app.FitResult;
import org.onsager.app.result.Intervals;
import org.onsager.app.result.TermTest;
import org.onsager.scorer.json.JsonObject;

/** A fit's intervals and selection shares, for programs. */
final class SignificanceOutput {
  /** The parts of an interval, as the JSON and the CSV name them. */
  static final List<String> FIELDS =
      List.of("estimate", "standardError", "low", "high", "p", "adjustedP");

  private SignificanceOutput() {}

  /** In the order of the {@link #FIELDS}. */
  static List<Double> values(Intervals.Interval interval) {
    return List.of(
        interval.estimate(),
        interval.standardError(),
        interval.low(),
        interval.high(),
        interval.p(),
        interval.adjustedP());
  }

  /**
   * Adds the keys {@code intervals}, {@code termTests} and {@code stability}, if they were asked
   * for.
   */
  static void addTo(JsonObject json, FitResult result) {
    json.withAny("intervals", result.intervals().map(SignificanceOutput::json))
        .withAny("termTests", result.intervals().map(all -> json(all.termTests())))
        .withAny("stability", Optional.of(result.stability()).filter(shares -> !shares.isEmpty()));
  }

  private static JsonObject json(Intervals intervals) {
    JsonObject coefficients = new JsonObject();
    intervals.coefficients().forEach((name, interval) -> coefficients.with(name, json(interval)));
    return new JsonObject()
        .with("method", intervals.method())
        .with("level", intervals.level())
        .with("coefficients", coefficients);
  }

  private static JsonObject json(Intervals.Interval interval) {
    JsonObject json = new JsonObject();
    Iterator<Double> values = values(interval).iterator();
    FIELDS.forEach(field -> json.with(field, values.next()));
    return json;
  }

  static JsonObject json(Map<String, TermTest> tests) {
    JsonObject json = new JsonObject();
    tests.forEach(
        (term, test) ->
            json.with(
                term,
                new JsonObject()
                    .with("statistic", test.statistic())
                    .with("degreesOfFreedom", test.degreesOfFreedom())
                    .with("p", test.p())));
    return json;
  }
}
