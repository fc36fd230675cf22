package org.onsager.algorithms.newton;

import org.onsager.core.function.Piece;
import org.onsager.core.function.PiecewiseQuadratic;
import org.onsager.core.linear.Vectors;

/**
 * Minimises a subproblem whose penalty is piecewise quadratic. Coordinate sweeps choose which
 * coefficients are free, and in which piece; Newton steps then solve that choice exactly, whatever
 * the conditioning, and pin any coefficient that runs into a knot.
 */
final class ActiveSet {
  private static final int MOST_ROUNDS = 100;

  private final BlockModel model;
  private final Subproblem problem;
  private final PiecewiseQuadratic shape;
  private final FreeFactor factor;

  /** For each free coordinate, the piece it is in and that piece's ends. */
  private final Piece[] pieces;

  private final double[] starts;
  private final double[] ends;

  ActiveSet(BlockModel model, Subproblem problem, PiecewiseQuadratic shape, FreeFactor factor) {
    this.model = model;
    this.problem = problem;
    this.shape = shape;
    this.factor = factor;
    int size = problem.point().length;
    this.pieces = new Piece[size];
    this.starts = new double[size];
    this.ends = new double[size];
  }

  void minimize(double tolerance) {
    if (factor.size() > 0) {
      // Along a path the support barely changes, and a sweep from the old point would disturb it.
      solveFace();
    }
    for (int round = 0; round < MOST_ROUNDS; round++) {
      if (round > 0 || factor.size() > 0) {
        if (!(problem.residual(problem.slopes()) > tolerance)) {
          return;
        }
      }
      // A sweep costs about as much as pinning one coefficient, so go on while each settles many.
      int sweeps = 1;
      while (problem.sweep() > 2 + sweeps) {
        sweeps++;
      }
      solveFace();
      if (problem.penalty().regularizer().vanishesAt(problem.lambda())) {
        // With no penalty to steady it, the factor's ridge costs digits, which a second step
        // restores.
        solveFace();
      }
    }
  }

  private void solveFace() {
    factor.match(model, Vectors.of(pieces.length, this::locate));
    double[] target = problem.point().clone();
    double[] descent =
        Vectors.of(
            target.length, k -> -model.slope(k) - strength(k) * pieces[k].derivative(target[k]));
    double remaining = 1;
    while (remaining > 0 && factor.size() > 0) {
      double share = remaining;
      // The slopes of the free coordinates shrink in proportion along a Newton step.
      double[] step =
          factor.solve(
              Vectors.of(factor.size(), position -> share * descent[factor.member(position)]));
      remaining *= 1 - advance(target, step);
    }
    for (int k = 0; k < target.length; k++) {
      problem.set(k, target[k]);
    }
  }

  /**
   * Goes along the step as far as the first knot, pins what stops there, and returns the length.
   */
  private double advance(double[] target, double[] step) {
    double length = 1;
    int blocked = -1;
    for (int position = 0; position < step.length; position++) {
      int k = factor.member(position);
      double room = ((step[position] > 0 ? ends[k] : starts[k]) - target[k]) / step[position];
      if (step[position] != 0 && room < length) {
        length = room;
        blocked = position;
      }
    }
    for (int position = 0; position < step.length; position++) {
      int k = factor.member(position);
      target[k] = Math.max(starts[k], Math.min(ends[k], target[k] + length * step[position]));
    }
    if (blocked >= 0) {
      int k = factor.member(blocked);
      target[k] = step[blocked] > 0 ? ends[k] : starts[k];
      factor.remove(blocked);
    }
    return length;
  }

  /** Records a coordinate's piece, and returns the curvature it adds, or NaN if it is on a knot. */
  private double locate(int k) {
    double value = problem.point()[k];
    int index = shape.pieceIndex(value);
    boolean unconstrained =
        problem.penalty().factor(k) == 0 || (problem.lambda() == 0 && shape.isFinite());
    pieces[k] = unconstrained ? Piece.ZERO : shape.piece(index);
    starts[k] = unconstrained ? Double.NEGATIVE_INFINITY : shape.start(index);
    ends[k] = unconstrained ? Double.POSITIVE_INFINITY : shape.end(index);
    return value == starts[k] || value == ends[k]
        ? Double.NaN
        : strength(k) * pieces[k].curvature();
  }

  private double strength(int k) {
    return problem.lambda() * problem.penalty().factor(k);
  }
}
