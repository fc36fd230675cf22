package org.onsager.core.teacher;

import java.util.OptionalDouble;

/**
 * What theory predicts, and simulation measures, of an estimate.
 *
 * @param testError on a fresh row: misclassification for a binary teacher, else the mean squared
 *     error of the response
 * @param trainLoss the mean of g over the rows; empty for an iterate
 * @param objective the minimum divided by N; empty for an iterate
 */
public record Observables(
    Overlaps overlaps, double testError, OptionalDouble trainLoss, OptionalDouble objective) {
  /** What is known of a step on the way to the optimum. */
  public static Observables ofIterate(Overlaps overlaps, double testError) {
    return new Observables(overlaps, testError, OptionalDouble.empty(), OptionalDouble.empty());
  }
}
