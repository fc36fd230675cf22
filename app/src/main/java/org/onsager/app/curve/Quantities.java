package org.onsager.app.curve;

import java.util.Map;
import java.util.OptionalDouble;
import org.onsager.app.sweep.Row;
import org.onsager.core.Numbers;

/** The words under which a row's keys appear on a chart. */
final class Quantities {
  private static final Map<String, String> SYMBOLS =
      Map.of("alpha", "α", "lambda", "λ", "samples", "n");
  private static final Map<String, String> AXES =
      Map.ofEntries(
          Map.entry("alpha", "samples per unknown, α"),
          Map.entry("lambda", "penalty strength, λ"),
          Map.entry("mse", "mean squared error"),
          Map.entry("angle", "angle to the signal (radians)"),
          Map.entry("support", "share of non-zeros"),
          Map.entry("trainLoss", "training loss"),
          Map.entry("testError", "test error"),
          Map.entry("rateBound", "bound on the rate"),
          Map.entry("certifiedRate", "certified rate"),
          Map.entry("effectiveDimension", "effective dimension per unknown"),
          Map.entry("samples", "samples, n"),
          Map.entry("risk", "excess risk"),
          Map.entry("trainError", "training error"),
          Map.entry("timeOverBest", "time over the best time"),
          Map.entry("riskOverBest", "risk over the least risk"),
          Map.entry("bestIteration", "best stopping time"),
          Map.entry("bestLambda", "best λ"),
          Map.entry("bestRisk", "least excess risk"),
          Map.entry("deviation", "norm of sample covariance − Σ"),
          Map.entry("ratio", "norm of (sample cov. + λ)⁻¹(Σ + λ)"),
          Map.entry("gap", "test error less training error"));

  private Quantities() {}

  static String axisLabel(String key) {
    return AXES.getOrDefault(key, key);
  }

  /** Such as "α = 0.5". */
  static String describe(String key, Row row) {
    OptionalDouble value = row.number(key);
    return SYMBOLS.getOrDefault(key, key)
        + " = "
        + (value.isPresent() ? Numbers.rounded(value.getAsDouble(), 6) : "none");
  }
}
