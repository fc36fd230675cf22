package org.onsager.core.teacher;

import java.util.List;
import java.util.Optional;
import java.util.random.RandomGenerator;
import org.onsager.core.InvalidInputException;
import org.onsager.core.function.LabelDomain;
import org.onsager.core.plugin.Kind;
import org.onsager.core.plugin.Plugin;

/** The law of a label y given the true prediction z₀. */
public interface Teacher extends Plugin {
  /** The extension point, under which a catalogue lists each {@code teacher} by name. */
  Kind<Teacher> KIND = new Kind<>("teacher", Teacher.class);

  /** The narrowest domain that holds every label. */
  LabelDomain labels();

  /** A random label for a row whose true prediction is {@code truth}. */
  double draw(double truth, RandomGenerator random);

  /**
   * The labels to sum over when z₀ ~ N(0, variance): each value of a discrete label, or the nodes
   * of a quadrature rule for a continuous one.
   *
   * @throws InvalidInputException if the teacher cannot be used at that variance
   */
  List<Outcome> outcomes(double variance);

  /** Present if y = z₀ + noise, which makes most integrals one-dimensional. */
  default Optional<List<Component>> additiveNoise() {
    return Optional.empty();
  }

  /** One label, and what it says about z₀. */
  interface Outcome {
    /** The value of y. */
    double label();

    /**
     * The chance of this label when z₀ ~ N(mean, variance), and the moments of z₀ given it. The
     * variance is positive.
     */
    Evidence given(double mean, double variance);

    /** The values of z₀ at which the chance of this label jumps, or changes fastest. */
    default double[] jumps() {
      return new double[0];
    }
  }

  /**
   * What an {@link Outcome} says.
   *
   * @param probability for a continuous label, its density times its quadrature weight
   */
  record Evidence(double probability, double mean, double variance) {}
}
