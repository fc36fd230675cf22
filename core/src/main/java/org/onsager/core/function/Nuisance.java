package org.onsager.core.function;

import org.onsager.core.InvalidInputException;

/**
 * A positive parameter of a loss that is estimated from the data, such as a scale. A fit solves for
 * the value that its own predictions give back.
 */
public interface Nuisance {
  /** The loss with this value, which has no nuisance left. At +∞ it is the limit, another loss. */
  Loss at(double value);

  /**
   * The value that these predictions suggest, or 0 if they are perfect, or +∞ if the labels are no
   * more dispersed than the limit assumes. The weights are in any unit.
   */
  double estimate(double[] predictions, double[] labels, double[] weights);

  /** Refuses a loss whose parameter is still to be estimated, where nothing will estimate it. */
  static void requireNone(Loss loss) {
    if (loss.nuisance().isPresent()) {
      throw InvalidInputException.of(
          "The loss '%s' leaves a parameter to be estimated, which only a fit to a table on one"
              + " machine does. Give it a number.",
          loss.spec());
    }
  }
}
