package org.onsager.app.curve;

import java.util.Map;
import java.util.OptionalDouble;
import org.onsager.app.sweep.Row;
import org.onsager.core.Numbers;

/** The words under which a row's keys appear on a chart. */
final class Quantities {
  /** How the note of a row at λ = 0⁺ starts. */
  static final String LIMIT = "At the limit 0+.";

  private static final Map<String, String> AXES =
      Map.ofEntries(
          Map.entry("alpha", "samples per unknown, α"),
          Map.entry("lambda", "penalty strength, λ"),
          Map.entry("mse", "mean squared error"),
          Map.entry("angle", "angle to the signal (radians)"),
          Map.entry("support", "share of non-zeros"),
          Map.entry("trainLoss", "training loss"),
          Map.entry("testError", "test error"),
          Map.entry("freeEntropy", "free entropy"),
          Map.entry("optimalFreeEntropy", "free entropy of the optimum"),
          Map.entry("optimalMse", "mean squared error of the optimum"),
          Map.entry("optimalTestError", "test error of the optimum"),
          Map.entry("iteration", "iteration, t"),
          Map.entry("rate", "contraction per step"),
          Map.entry("distance", "distance to the optimum"),
          Map.entry("riskBound", "rate of the bound"),
          Map.entry("falseNegativeRate", "error on the class +1"),
          Map.entry("falsePositiveRate", "error on the class −1"),
          Map.entry("residualDeviation", "‖r(Σₙ) − r(Σ)‖"),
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
          Map.entry("deviation", "‖Σₙ − Σ‖"),
          Map.entry("ratio", "‖(Σₙ + λ)⁻¹(Σ + λ)‖"),
          Map.entry("gap", "test error less training error"));

  private Quantities() {}

  static String axisLabel(String key) {
    return AXES.getOrDefault(key, key.contains(".") ? Symbols.of(key) : key);
  }

  /** Such as "α = 0.5". */
  static String describe(String key, Row row) {
    OptionalDouble value = row.number(key);
    if (key.equals("lambda") && row.note().startsWith(LIMIT)) {
      return "λ → 0⁺";
    }
    return Symbols.of(key)
        + " = "
        + (value.isPresent() ? Numbers.rounded(value.getAsDouble(), 6) : "none");
  }
}
