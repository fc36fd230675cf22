package org.onsager.core.validation;

import java.util.List;
import java.util.Optional;
import org.onsager.core.linear.Vectors;

/**
 * Fits along a falling grid of λ, as a {@link Tuner} sees them. The grid may grow at its low end.
 */
public interface LambdaPath {
  /** The number of values of λ fitted so far. */
  int size();

  /**
   * How many of the latest values of λ may share one estimate, the risk being smooth enough to
   * interpolate. The last value is always among those estimated.
   */
  default int stride() {
    return 1;
  }

  /** The λ at an index. Index 0 has the largest. */
  double lambda(int index);

  /** The number of training rows, n. */
  int rows();

  /** Why {@link #influence} cannot be had, such as "the loss 'hinge' has no curvature". */
  Optional<String> influenceObstacle();

  /** Why {@link #influence}, where it can be had, is a poor guide to the choice of λ. */
  default Optional<String> influenceDoubt() {
    return Optional.empty();
  }

  /**
   * Estimates of the work at one λ, in multiply-adds, and of memory, in numbers.
   *
   * @param influence the work of an {@link #influence}, beyond the Hessian that a fit needs too
   * @param room the memory that it needs
   * @param pass the work of one pass over the rows
   * @param data the memory of the rows
   */
  record Cost(double influence, double room, double pass, double data) {}

  /** What an {@link #influence} costs, unless there is an obstacle. */
  default Cost cost() {
    return new Cost(0, 0, rows(), rows());
  }

  /**
   * How many columns of a converged fit rest on a few rows, as a rare level or word does, under a
   * penalty with a kink. Leaving out such a row can bring the coefficient to the kink, and a Newton
   * step goes straight through. Each such column then overstates the risk by about one row's share.
   */
  default int thinColumns(int index) {
    return 0;
  }

  /** Whether loss and penalty are both quadratic, so that one Newton step is an exact refit. */
  boolean isQuadratic();

  /** Empty if that fit did not converge. Asking in order of index is the cheapest. */
  Optional<Influence> influence(int index);

  /**
   * The {@link #influence} at an index, in which these rows have the links of true refits without
   * them, and no reach. Empty if that cannot be done.
   */
  default Optional<Influence> refit(int index, Influence influence, int[] rows) {
    return Optional.empty();
  }

  /** The error of one prediction per row. */
  Risk score(double[] links);

  /**
   * The error of left-out predictions that were made from this influence, without the bias that
   * pooling them has in some metrics.
   */
  default Risk score(Influence influence, double[] leftOut) {
    return score(leftOut);
  }

  /** How many equal rows each stands for. An {@link Influence} is that of one of them. */
  default double[] counts() {
    return Vectors.filled(rows(), 1);
  }

  /** The folds that the user asked for, or the default. */
  Resampling folds();

  /** The held-out error at each λ, from true refits; empty where one did not converge. */
  List<Optional<Risk>> validate(Resampling resampling);
}
