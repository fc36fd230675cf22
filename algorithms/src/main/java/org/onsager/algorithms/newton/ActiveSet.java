package org.onsager.algorithms.newton;

import org.onsager.core.concurrent.Cancellation;
import org.onsager.core.function.PiecewiseQuadratic;
import org.onsager.core.linear.Vectors;

/**
 * Minimises a subproblem whose penalty is piecewise quadratic. Coordinate sweeps choose which
 * coefficients are free, and in which piece; Newton steps then solve that choice exactly, whatever
 * the conditioning, and pin any coefficient that runs into a knot.
 */
final class ActiveSet {
  private static final int MAX_ROUNDS = 100;

  /**
   * With this many free coordinates for each that enters, sweeping them all is not worth its cost.
   */
  private static final int FEW = 10;

  private final QuadraticModel model;
  private final Subproblem problem;
  private final PiecewiseQuadratic shape;
  private final FaceFactor factor;
  private final boolean unpenalized;

  ActiveSet(QuadraticModel model, Subproblem problem, PiecewiseQuadratic shape, FaceFactor factor) {
    this.model = model;
    this.problem = problem;
    this.shape = shape;
    this.factor = factor;
    this.unpenalized = problem.penalty().regularizer().vanishesAt(problem.lambda());
  }

  void minimize(double tolerance) {
    if (factor.size() > 0) {
      // Along a path the support barely changes, and a sweep from the old point would disturb it.
      solveFace();
    }
    for (int round = 0; round < MAX_ROUNDS; round++) {
      if (round > 0 || factor.size() > 0) {
        if (!(problem.residual(problem.slopes()) > tolerance)) {
          return;
        }
      }
      // The free coordinates are at their best, so the others alone have anywhere to go.
      boolean fewEnter =
          factor.size() > 0 && FEW * problem.sweep(factor.outsiders()) <= factor.size();
      // A sweep costs about as much as pinning one coefficient, so go on while each settles many.
      int sweeps = 1;
      while (!fewEnter && problem.sweep() > 2 + sweeps) {
        sweeps++;
      }
      solveFace();
      if (unpenalized) {
        // With no penalty to steady it, the factor's ridge costs digits, which a second step
        // restores.
        solveFace();
      }
    }
  }

  private void solveFace() {
    Face face = new Face(problem, shape);
    factor.match(face.curvatures());
    double[] target = problem.point().clone();
    double[] descent = face.descent(problem.slopes());
    double remaining = 1;
    while (remaining > 0 && factor.size() > 0) {
      Cancellation.check();

      // The slopes of the free coordinates shrink in proportion along a Newton step.
      double[] step = factor.solve(Vectors.scaled(remaining, descent));
      remaining *= 1 - advance(face, target, step);
    }
    if (unpenalized || 2 * factor.size() < target.length) {
      problem.setAll(target);
    } else {
      // The free coordinates' slopes now balance the penalty, which spares reading their columns.
      model.moveTo(
          Vectors.plus(target, -1, problem.point()),
          face.balancingSlopes(target),
          factor.outsiders());
      System.arraycopy(target, 0, problem.point(), 0, target.length);
    }
  }

  /**
   * Goes along the step as far as the first knot, pins what stops there, and returns the length.
   */
  private double advance(Face face, double[] target, double[] step) {
    double length = 1;
    int blocked = -1;
    int[] moving = Vectors.support(step);
    for (int k : moving) {
      double room = (face.edge(k, step[k]) - target[k]) / step[k];
      if (room < length) {
        length = room;
        blocked = k;
      }
    }
    for (int k : moving) {
      target[k] = k == blocked ? face.edge(k, step[k]) : face.clip(k, target[k] + length * step[k]);
    }
    if (blocked >= 0) {
      factor.pin(blocked);
    }
    return length;
  }
}
