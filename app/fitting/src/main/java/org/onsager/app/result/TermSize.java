package org.onsager.app.result;

import java.util.List;

/**
 * How much a term of an additive model matters.
 *
 * @param name that of its input, or {@code a*b} for a pair
 * @param inputs the file's column for each of its axes
 * @param importance its standard deviation over the training rows, on the link's scale; for several
 *     classes, the root of their mean variance
 * @param degreesOfFreedom how many free coefficients it amounts to, for all classes together
 */
public record TermSize(
    String name, List<String> inputs, double importance, double degreesOfFreedom) {
  /** Copies the inputs. */
  public TermSize {
    inputs = List.copyOf(inputs);
  }

  /** Whether it has two axes, or three. */
  public boolean isPair() {
    return inputs.size() > 1;
  }
}
