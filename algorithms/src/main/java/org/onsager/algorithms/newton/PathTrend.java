package org.onsager.algorithms.newton;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.onsager.core.linear.Vectors;

/**
 * Continues a polynomial through the last optima of a path, as a start for the next λ. Its degree
 * is the one that would best have foretold the latest: high where the path is smooth, and 1 while
 * columns keep entering.
 */
public final class PathTrend {
  /** A step this many times the last one is too far to trust the curve. */
  private static final double LONGEST_STEP = 2;

  private final int maxDegree;
  private final boolean linearInLambda;

  /** The latest comes first. */
  private final List<Knot> knots = new ArrayList<>();

  private int degree = 1;

  private record Knot(double place, double[] optimum) {}

  /**
   * Starts with no optimum.
   *
   * @param linearInLambda whether optima move in proportion to λ, as for a quadratic loss, and not
   *     to its logarithm
   */
  public PathTrend(boolean linearInLambda, int maxDegree) {
    this.maxDegree = maxDegree;
    this.linearInLambda = linearInLambda;
  }

  private double place(double lambda) {
    return linearInLambda ? lambda : Math.log(lambda);
  }

  public void add(double lambda, double[] optimum) {
    double least = Double.POSITIVE_INFINITY;
    degree = 1;
    for (int tried = 1; tried < knots.size() && knots.size() > 2; tried++) {
      double miss = Vectors.norm(Vectors.plus(guess(place(lambda), tried), -1, optimum));
      if (!(miss < least)) {
        break;
      }
      least = miss;
      degree = tried;
    }
    knots.add(0, new Knot(place(lambda), optimum));
    if (knots.size() > maxDegree + 1) {
      knots.remove(maxDegree + 1);
    }
  }

  /** The guess, in which no coefficient leaves or passes zero. */
  public Optional<double[]> at(double lambda) {
    if (knots.size() < 2) {
      return Optional.empty();
    }
    double latest = knots.get(0).place();
    double length = (place(lambda) - latest) / (latest - knots.get(1).place());
    return length > 0 && length <= LONGEST_STEP
        ? Optional.of(guess(place(lambda), degree))
        : Optional.empty();
  }

  /** By Lagrange's formula, on differences so that a coefficient at rest keeps its digits. */
  private double[] guess(double place, int order) {
    double[] latest = knots.get(0).optimum();
    double[] guess = latest.clone();
    for (int k = 1; k <= order; k++) {
      double weight = 1;
      for (int l = 0; l <= order; l++) {
        double other = knots.get(l).place();
        weight *= l == k ? 1 : (place - other) / (knots.get(k).place() - other);
      }
      double[] earlier = knots.get(k).optimum();
      for (int j = 0; j < guess.length; j++) {
        guess[j] += weight * (earlier[j] - latest[j]);
      }
    }
    for (int j = 0; j < guess.length; j++) {
      guess[j] = guess[j] * latest[j] > 0 ? guess[j] : 0;
    }
    return guess;
  }
}
