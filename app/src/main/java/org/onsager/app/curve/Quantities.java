package org.onsager.app.curve;

import java.util.Map;
import java.util.OptionalDouble;
import org.onsager.app.sweep.Row;
import org.onsager.core.Numbers;

/** The words under which a row's keys appear on a chart. */
final class Quantities {
  private static final Map<String, String> SYMBOLS = Map.of("alpha", "α", "lambda", "λ");
  private static final Map<String, String> AXES =
      Map.of(
          "alpha", "samples per unknown, α",
          "lambda", "penalty strength, λ",
          "mse", "mean squared error",
          "angle", "angle to the signal (radians)",
          "support", "share of non-zeros",
          "trainLoss", "training loss",
          "testError", "test error",
          "rateBound", "bound on the rate",
          "certifiedRate", "certified rate");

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
