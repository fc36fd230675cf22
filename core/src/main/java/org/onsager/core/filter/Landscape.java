package org.onsager.core.filter;

import java.util.Optional;

/**
 * The function that an iteration descends. Arguments are not changed, by it or later by the caller.
 */
public interface Landscape {
  /** For the squared loss, Σ̂w − ĥ. */
  double[] gradient(double[] point);

  /** Σ̂ times a direction; for a quadratic loss only. */
  double[] curvature(double[] direction);

  /**
   * The inner product in which {@link #gradient} is the gradient. With a kernel it is not Euclid's.
   */
  double dot(double[] a, double[] b);

  /** The same function row by row, if it is offered to a {@link StochasticFilter}. */
  default Optional<FiniteSum> byRows() {
    return Optional.empty();
  }
}
