package org.onsager.algorithms.spectral;

import java.util.function.UnaryOperator;
import org.onsager.core.filter.Landscape;

/** The mean loss on one set of training rows, as a function of the coefficients. */
public interface Objective extends Landscape {
  int size();

  /** The constant that the coefficients' predictions are added to. */
  double intercept();

  /** Σ̂ times a vector, whatever the loss. */
  double[] covariance(double[] direction);

  /**
   * Positive weights of an inner product in which Σ̂ is symmetric; 0 for a coefficient not in use.
   */
  double[] metric();

  /** A bound on g″, by which the step is divided. */
  double curvatureBound();

  /** A linear map of each of many iterates, which may be quicker than mapping them all. */
  default double[][] map(double[][] iterates, UnaryOperator<double[][]> linear) {
    return linear.apply(iterates);
  }

  /** The mean loss. */
  double value(double[] coefficients);

  /** A value that no coefficients can go below. */
  default double leastValue() {
    return 0;
  }
}
