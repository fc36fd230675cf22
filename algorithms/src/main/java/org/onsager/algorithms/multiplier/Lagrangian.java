package org.onsager.algorithms.multiplier;

import org.onsager.core.linear.LinearAlgebra;
import org.onsager.core.linear.Matrix;
import org.onsager.core.linear.Vectors;
import org.onsager.core.solver.Problem;

/**
 * One round's smooth function, Σ wᵢ loss(zᵢ) + Σ penalty(xⱼ) + Σ anchorⱼ(xⱼ − x̄ⱼ)²/2, with a
 * current point that Newton steps move.
 */
final class Lagrangian {
  private static final int MAX_TRIALS = 60;
  private static final double FLAT_ENOUGH = 1e-3;

  /** The damping is steered towards steps of this length. */
  private static final double AIMED_LENGTH = 0.5;

  private static final double MAX_DAMPING = 1e4;

  private final Problem problem;
  private final Matrix matrix;
  private final Term loss;
  private final double[] pull;
  private final Term penalty;
  private final double[] anchors;
  private final double[] origin;
  private final LinearAlgebra algebra;
  private State state;

  /** How many times their true size the anchors are in an iterative solve. */
  private double damping = 10;

  /** A point, with both terms evaluated there. */
  record State(double[] coefficients, double[] predictions, Term.Local loss, Term.Local penalty) {}

  Lagrangian(
      NearRows rows,
      boolean kinked,
      Term penalty,
      double[] anchors,
      double[] origin,
      double[] start,
      LinearAlgebra algebra) {
    this.problem = rows.problem();
    this.matrix = problem.design().toMatrix(algebra);
    this.loss = kinked ? rows.envelope() : Term.smoothLoss(problem);
    this.pull = rows.pull();
    this.penalty = penalty;
    this.anchors = anchors;
    this.origin = origin;
    this.algebra = algebra;
    double[] predictions = problem.predictions(start, algebra);
    this.state = new State(start, predictions, loss.at(predictions), penalty.at(start));
  }

  State state() {
    return state;
  }

  double[] gradient() {
    return Vectors.plus(problem.gradient(state.loss().slopes(), algebra), 1, columnSlopes(state));
  }

  private double[] columnSlopes(State at) {
    double[] slopes = new double[origin.length];
    for (int j = 0; j < slopes.length; j++) {
      slopes[j] =
          pull[j] + at.penalty().slopes()[j] + anchors[j] * (at.coefficients()[j] - origin[j]);
    }
    return slopes;
  }

  /** Takes a Newton step to the minimum along its line, and says whether it could move at all. */
  boolean step(double[] gradient) {
    double[] direction =
        new NewtonSystem(
                matrix,
                Vectors.product(problem.weights(), state.loss().curvatures()),
                Vectors.plus(state.penalty().curvatures(), 1, anchors),
                algebra)
            .solve(Vectors.scaled(-1, gradient), Vectors.scaled(damping - 1, anchors));
    double[] shift = matrix.times(direction, algebra);
    double[] weightedShift = Vectors.product(problem.weights(), shift);
    double firstSlope = algebra.dot(gradient, direction);
    State start = state;
    double low = 0;
    double high = Double.POSITIVE_INFINITY;
    double length = 1;
    // The slope along the line rises, so Newton's method in a bracket finds its root.
    for (int trials = 0; trials < MAX_TRIALS && firstSlope < 0; trials++) {
      double[] x = Vectors.plus(start.coefficients(), length, direction);
      double[] z = Vectors.plus(start.predictions(), length, shift);
      State trial = new State(x, z, loss.at(z), penalty.at(x));
      double slope =
          algebra.dot(trial.loss().slopes(), weightedShift)
              + algebra.dot(columnSlopes(trial), direction);
      if (Math.abs(slope) <= -FLAT_ENOUGH * firstSlope) {
        state = trial;
        damping = Math.max(1, Math.min(MAX_DAMPING, damping * AIMED_LENGTH / length));
        return true;
      }
      if (slope < 0) {
        low = length;
        state = trial;
      } else {
        high = length;
      }
      double curvature =
          algebra.dot(Vectors.product(trial.loss().curvatures(), shift), weightedShift)
              + algebra.dot(
                  Vectors.product(
                      Vectors.plus(trial.penalty().curvatures(), 1, anchors), direction),
                  direction);
      double next = length - slope / curvature;
      boolean trusted = next > low && next < high && trials % 3 != 2;
      length = trusted ? next : between(low, high);
    }
    return low > 0;
  }

  private static double between(double low, double high) {
    if (high == Double.POSITIVE_INFINITY) {
      return 4 * low;
    }
    return low == 0 ? high / 16 : Math.sqrt(low * high);
  }
}
