package org.onsager.algorithms.newton;

import org.onsager.core.linear.Vectors;

/** A convex quadratic with a current point, as coordinate descent needs it. */
public interface QuadraticModel {
  /** The second derivative along a coordinate; positive. */
  double diagonal(int coordinate);

  /** The first derivative along a coordinate, at the current point. */
  double slope(int coordinate);

  void move(int coordinate, double amount);

  /** Moves in all coordinates at once, when the new slopes are known for all but a few. */
  default void moveTo(double[] move, double[] knownSlopes, int[] unknown) {
    for (int k : Vectors.support(move)) {
      move(k, move[k]);
    }
  }

  /** The Hessian times a direction, as a new array. */
  double[] times(double[] direction);
}
