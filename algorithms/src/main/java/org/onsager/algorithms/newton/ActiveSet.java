package org.onsager.algorithms.newton;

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

  ActiveSet(BlockModel model, Subproblem problem, PiecewiseQuadratic shape, FreeFactor factor) {
    this.model = model;
    this.problem = problem;
    this.shape = shape;
    this.factor = factor;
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
    Face face = new Face(problem, shape);
    factor.match(model, face.curvatures());
    double[] target = problem.point().clone();
    double[] descent = face.descent(problem.slopes());
    double remaining = 1;
    while (remaining > 0 && factor.size() > 0) {
      double share = remaining;
      // The slopes of the free coordinates shrink in proportion along a Newton step.
      double[] step =
          factor.solve(
              Vectors.of(factor.size(), position -> share * descent[factor.member(position)]));
      remaining *= 1 - advance(face, target, step);
    }
    problem.setAll(target);
  }

  /**
   * Goes along the step as far as the first knot, pins what stops there, and returns the length.
   */
  private double advance(Face face, double[] target, double[] step) {
    double length = 1;
    int blocked = -1;
    for (int position = 0; position < step.length; position++) {
      int k = factor.member(position);
      double room = (face.edge(k, step[position]) - target[k]) / step[position];
      if (step[position] != 0 && room < length) {
        length = room;
        blocked = position;
      }
    }
    for (int position = 0; position < step.length; position++) {
      int k = factor.member(position);
      target[k] =
          position == blocked
              ? face.edge(k, step[position])
              : face.clip(k, target[k] + length * step[position]);
    }
    if (blocked >= 0) {
      factor.remove(blocked);
    }
    return length;
  }
}
