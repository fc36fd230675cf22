package org.onsager.core.filter;

import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.Supplier;
import java.util.random.RandomGenerator;
import org.onsager.core.InvalidInputException;

/**
 * An iteration that sees a few rows at a time, as stochastic gradient descent does. One iteration
 * is a pass: as many rows as the data have. Its step η multiplies the mean gradient of a batch, so
 * a pass over n rows goes about as far as one step of gradient descent of size η·n/batch. {@link
 * #lambda} is in the unit of that step.
 */
public interface StochasticFilter extends IterativeFilter {
  /**
   * The iterates after 1, 2, … passes from the origin. Each is a new array, and none is changed
   * afterwards.
   *
   * @param step η: the filter's {@link #ownStep}, or else the one that the caller chose
   * @param random the only source of chance, so that a seed repeats the run
   */
  Supplier<double[]> passes(FiniteSum sum, double step, double[] origin, RandomGenerator random);

  /** The rows in one step. The default step grows with it. */
  default int batch() {
    return 1;
  }

  /** The η that the filter's specification fixes, if it does. */
  default OptionalDouble ownStep() {
    return OptionalDouble.empty();
  }

  /**
   * The fixed filter that the mean of the iterates follows under a quadratic loss, with one
   * iteration for each batch. Its constants then describe the bias of this method.
   */
  default Optional<IterativeFilter> mean() {
    return Optional.empty();
  }

  /**
   * Whether rows are drawn with replacement, at a constant step, with no momentum or averaging. The
   * theory has an exact curve, and a limit on the step, only for such a method.
   */
  default boolean isPlain() {
    return false;
  }

  @Override
  default Supplier<double[]> iterates(Landscape landscape, double step, double[] origin) {
    FiniteSum sum =
        landscape
            .byRows()
            .orElseThrow(
                () ->
                    InvalidInputException.of(
                        "The filter '%s' samples rows, and this model offers only full gradients."
                            + " Use gradient-descent here.",
                        spec()));
    return passes(sum, step, origin, sum.random());
  }

  @Override
  default boolean isFixed() {
    return false;
  }
}
