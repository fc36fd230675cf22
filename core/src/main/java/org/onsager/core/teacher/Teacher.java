package org.onsager.core.teacher;

import java.util.List;
import java.util.Optional;
import java.util.function.DoubleBinaryOperator;
import java.util.function.DoubleFunction;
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

  /**
   * Not empty if y is linear in z₀ on each side of 0, but for normal noise. The integrals of a loss
   * of the residual are then one-dimensional, and exact at its kinks.
   */
  default List<Piece> pieces() {
    return List.of();
  }

  /**
   * Where z₀ has one sign, y = slope·z₀ + N(0, noise).
   *
   * @param region the event that z₀ has that sign
   */
  record Piece(Outcome region, double slope, double noise) {}

  /** Present if the rows are drawn class by class, so that z₀ is not normal. */
  default Optional<Clusters> clusters() {
    return Optional.empty();
  }

  /**
   * What any one label says, for a teacher whose {@link #outcomes} are only some of its labels.
   * Without it, Bayes-optimal message passing interpolates between those.
   */
  default Optional<DoubleFunction<Outcome>> outcomeOfLabel() {
    return Optional.empty();
  }

  /**
   * The mean label when z₀ is normal, from its mean and variance, if that has a closed form.
   * Without it the {@link #outcomes} are summed.
   */
  default Optional<DoubleBinaryOperator> meanLabel() {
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

    /** The standard deviation of any noise that spreads those changes out. */
    default double blur() {
      return 0;
    }
  }

  /**
   * What an {@link Outcome} says.
   *
   * @param probability for a continuous label, its density times its quadrature weight
   */
  record Evidence(double probability, double mean, double variance) {}
}
