package org.onsager.app;

import java.util.Optional;
import java.util.OptionalDouble;
import org.onsager.core.validation.Risk;

/**
 * The errors at one amount of regularisation, all in the fit's metric.
 *
 * @param index the iteration, or the position in a falling grid of λ
 * @param lambda infinite for a filter's constant model
 * @param training with rows held out, that of the fits without them
 * @param test of the fit to all rows
 * @param excess the same fit's mean squared distance from the noiseless response
 */
public record CurvePoint(
    int index,
    double lambda,
    Risk training,
    Optional<Risk> heldOut,
    Optional<Risk> test,
    Optional<Risk> excess) {

  /** The held-out error less the training error. */
  public OptionalDouble gap() {
    return heldOut.stream().mapToDouble(risk -> risk.value() - training.value()).findFirst();
  }
}
