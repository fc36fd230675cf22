package org.onsager.algorithms.newton;

import org.onsager.core.function.Piece;
import org.onsager.core.function.PiecewiseQuadratic;
import org.onsager.core.linear.Vectors;

/**
 * The coordinates that lie strictly inside a piece of the penalty. While each stays in its piece,
 * the subproblem is one smooth quadratic in them.
 */
final class Face {
  private final Subproblem problem;
  private final Piece[] pieces;
  private final double[] starts;
  private final double[] ends;
  private final double[] curvatures;

  /** The face of the subproblem's current point. */
  Face(Subproblem problem, PiecewiseQuadratic shape) {
    this.problem = problem;
    double[] point = problem.point();
    this.pieces = new Piece[point.length];
    this.starts = new double[point.length];
    this.ends = new double[point.length];
    this.curvatures = new double[point.length];
    for (int k = 0; k < point.length; k++) {
      int index = shape.pieceIndex(point[k]);
      boolean unconstrained =
          problem.penalty().factor(k) == 0 || (problem.lambda() == 0 && shape.isFinite());
      pieces[k] = unconstrained ? Piece.ZERO : shape.piece(index);
      starts[k] = unconstrained ? Double.NEGATIVE_INFINITY : shape.start(index);
      ends[k] = unconstrained ? Double.POSITIVE_INFINITY : shape.end(index);
      starts[k] = Math.max(starts[k], problem.penalty().lower(k));
      ends[k] = Math.min(ends[k], problem.penalty().upper(k));
      curvatures[k] =
          point[k] == starts[k] || point[k] == ends[k]
              ? Double.NaN
              : strength(k) * pieces[k].curvature();
    }
  }

  /** What the penalty adds to each diagonal entry, or NaN for a coordinate that rests on a knot. */
  double[] curvatures() {
    return curvatures;
  }

  /** Minus the gradient at the current point, given the model's slopes; 0 off the face. */
  double[] descent(double[] slopes) {
    double[] point = problem.point();
    return Vectors.of(
        point.length,
        k ->
            Double.isNaN(curvatures[k])
                ? 0
                : -slopes[k] - strength(k) * pieces[k].derivative(point[k]));
  }

  /** The model's slopes at a point, if it is the optimum on this face. */
  double[] balancingSlopes(double[] point) {
    double[] slopes = new double[point.length];
    for (int k = 0; k < point.length; k++) {
      slopes[k] = -strength(k) * pieces[k].derivative(point[k]);
    }
    return slopes;
  }

  /** The end of a coordinate's piece that a move of this sign heads for. */
  double edge(int coordinate, double move) {
    return move > 0 ? ends[coordinate] : starts[coordinate];
  }

  /** The nearest value within the coordinate's piece. */
  double clip(int coordinate, double value) {
    return Math.max(starts[coordinate], Math.min(ends[coordinate], value));
  }

  private double strength(int coordinate) {
    return problem.lambda() * problem.penalty().factor(coordinate);
  }
}
