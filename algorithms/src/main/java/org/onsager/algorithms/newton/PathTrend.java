package org.onsager.algorithms.newton;

import java.util.Optional;

/** Continues the line through the last two optima of a path, as a start for the next λ. */
final class PathTrend {
  /** A step this many times the last one is too far to trust the line. */
  private static final double LONGEST_STEP = 2;

  private final boolean linearInLambda;
  private double[] earlier = new double[0];
  private double[] latest = new double[0];
  private double earlierLambda;
  private double latestLambda;

  /**
   * Starts with no optimum.
   *
   * @param linearInLambda whether optima move in proportion to λ, as for a quadratic loss, and not
   *     to its logarithm
   */
  PathTrend(boolean linearInLambda) {
    this.linearInLambda = linearInLambda;
  }

  void add(double lambda, double[] optimum) {
    earlier = latest;
    earlierLambda = latestLambda;
    latest = optimum;
    latestLambda = lambda;
  }

  /** The guess, in which no coefficient leaves or passes zero. */
  Optional<double[]> at(double lambda) {
    double length =
        linearInLambda
            ? (lambda - latestLambda) / (latestLambda - earlierLambda)
            : Math.log(lambda / latestLambda) / Math.log(latestLambda / earlierLambda);
    if (earlier.length == 0 || !(length > 0 && length <= LONGEST_STEP)) {
      return Optional.empty();
    }
    double[] guess = new double[latest.length];
    for (int j = 0; j < guess.length; j++) {
      double value = latest[j] + length * (latest[j] - earlier[j]);
      guess[j] = value * latest[j] > 0 ? value : 0;
    }
    return Optional.of(guess);
  }
}
