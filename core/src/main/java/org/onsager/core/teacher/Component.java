package org.onsager.core.teacher;

import java.util.List;
import java.util.random.RandomGenerator;
import org.onsager.core.InvalidInputException;
import org.onsager.core.plugin.Range;

/**
 * One normal law of a mixture. A variance of 0 makes it an atom.
 *
 * @param weight its probability
 */
public record Component(double weight, double mean, double variance) {
  /** Refuses a weight outside [0, 1], a mean that is not finite, and a negative variance. */
  public Component {
    if (!Range.closed(0, 1).contains(weight)
        || !Double.isFinite(mean)
        || !Range.NON_NEGATIVE.contains(variance)) {
      throw new InvalidInputException(
          "A component needs a weight in [0, 1], a finite mean and a variance of zero or more.");
    }
  }

  /** One draw from a mixture whose weights sum to 1. */
  public static double draw(List<Component> mixture, RandomGenerator random) {
    double left = mixture.size() == 1 ? 0 : random.nextDouble();
    int index = 0;
    while (index < mixture.size() - 1 && left >= mixture.get(index).weight()) {
      left -= mixture.get(index++).weight();
    }
    Component chosen = mixture.get(index);
    return chosen.variance() == 0
        ? chosen.mean()
        : chosen.mean() + Math.sqrt(chosen.variance()) * random.nextGaussian();
  }

  /** The mean square of a mixture. */
  public static double secondMoment(List<Component> mixture) {
    return mixture.stream()
        .mapToDouble(part -> part.weight() * (part.mean() * part.mean() + part.variance()))
        .sum();
  }
}
