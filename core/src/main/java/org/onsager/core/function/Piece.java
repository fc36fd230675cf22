package org.onsager.core.function;

import org.onsager.core.InvalidInputException;

/**
 * The function curvature·x²/2 + slope·x + constant, as one piece of a {@link PiecewiseQuadratic}.
 */
public record Piece(double curvature, double slope, double constant) {
  /** The function that is 0 everywhere. */
  public static final Piece ZERO = new Piece(0, 0, 0);

  /** +∞: a first or last piece that the argument must stay out of. */
  public static final Piece FORBIDDEN = new Piece(0, 0, Double.POSITIVE_INFINITY);

  /** Refuses a negative curvature, which would not be convex. */
  public Piece {
    if (!(curvature >= 0
        && Double.isFinite(curvature)
        && Double.isFinite(slope)
        && constant > Double.NEGATIVE_INFINITY)) {
      throw new InvalidInputException(
          "A piece needs finite coefficients and a curvature of zero or more.");
    }
  }

  /** A straight line: the piece with no curvature. */
  public static Piece linear(double slope, double constant) {
    return new Piece(0, slope, constant);
  }

  /** Whether the piece is +∞, and so stands for a constraint. */
  public boolean isForbidden() {
    return constant == Double.POSITIVE_INFINITY;
  }

  /** The quadratic at x, wherever the piece's knots may lie. */
  public double value(double x) {
    if (curvature == 0) {
      return slope * x + constant;
    }
    // The vertex form keeps its digits near the minimum, where the expanded form cancels.
    double vertex = -slope / curvature;
    return Math.abs(x - vertex) < Math.abs(x)
        ? curvature * (x - vertex) * (x - vertex) / 2 + (constant + slope * vertex / 2)
        : (curvature * x / 2 + slope) * x + constant;
  }

  /** The quadratic's slope at x. */
  public double derivative(double x) {
    return curvature * x + slope;
  }
}
