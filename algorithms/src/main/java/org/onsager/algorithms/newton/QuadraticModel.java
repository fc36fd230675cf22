package org.onsager.algorithms.newton;

/** A convex quadratic with a current point, as coordinate descent needs it. */
public interface QuadraticModel {
  /** The second derivative along a coordinate; positive. */
  double diagonal(int coordinate);

  /** The first derivative along a coordinate, at the current point. */
  double slope(int coordinate);

  void move(int coordinate, double amount);

  /** The Hessian times a direction, as a new array. */
  double[] times(double[] direction);
}
