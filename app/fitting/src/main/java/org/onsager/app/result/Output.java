package org.onsager.app.result;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;

/**
 * One class or target of a joint fit. The risks and objectives on its path are those of all outputs
 * together.
 *
 * @param coefficients by column, on the original scale, zeros included
 * @param contrasts its terms that are not zero, as the summary shows them
 * @param inference empty under a penalty, and for a reference class
 */
public record Output(
    double intercept,
    Map<String, Double> coefficients,
    Contrasts contrasts,
    Optional<Inference> inference,
    PenaltyPath path) {
  /** Copies the coefficients, and keeps their order. */
  public Output {
    coefficients = Collections.unmodifiableMap(new LinkedHashMap<>(coefficients));
  }
}
