package org.onsager.algorithms.refine;

import java.util.Arrays;
import java.util.Optional;
import java.util.SplittableRandom;
import org.onsager.core.function.Loss;
import org.onsager.core.function.Piece;
import org.onsager.core.function.PiecewiseQuadratic;
import org.onsager.core.linear.LinearAlgebra;
import org.onsager.core.linear.Matrix;
import org.onsager.core.linear.Vectors;
import org.onsager.core.numerics.CompensatedDot;
import org.onsager.core.solver.Candidate;
import org.onsager.core.solver.Optimality;
import org.onsager.core.solver.Problem;
import org.onsager.core.solver.Yardstick;

/**
 * Iterative refinement of a solver's answer, where a small gradient does not mean a small error.
 * Newton steps on the coefficients that rest on no knot of the penalty, with an {@link
 * InverseHessian} and a gradient summed in twice the precision, go on until they move no
 * prediction.
 */
public final class Refinement {
  private static final int MAX_STEPS = 100;
  private static final int MAX_HALVINGS = 40;

  /** A step has ended the search if it moves no prediction by more than this share of its unit. */
  private static final double SETTLED = 1e-9;

  /** The share of that unit by which rounding the matrix may move a prediction of an answer. */
  private static final double MAX_UNCERTAINTY = 1e-3;

  private static final double ROUNDING = 1e-15;

  private final Problem problem;
  private final Matrix matrix;
  private final Loss.Derivatives derivatives;
  private final PiecewiseQuadratic shape;
  private final Optimality optimality;
  private final LinearAlgebra algebra;

  /** The largest entry of each column. */
  private final double[] reaches;

  /** On the scale of a link function, a change of 1 is a large one. */
  private final boolean linked;

  Refinement(Problem problem, LinearAlgebra algebra) {
    this.problem = problem;
    this.matrix = problem.design().toMatrix(algebra);
    this.derivatives = problem.loss().derivatives().orElseThrow();
    this.shape = problem.penalty().regularizer().pieces().orElseThrow();
    this.optimality = new Optimality(problem, algebra);
    this.algebra = algebra;
    this.reaches =
        Vectors.of(
            problem.columns(), j -> Vectors.largest(problem.design().toMatrix(algebra).column(j)));
    this.linked = !problem.loss().hasIdentityLink();
  }

  public static boolean suits(Problem problem) {
    return problem.loss().derivatives().isPresent()
        && problem.penalty().isPlain()
        && problem.penalty().regularizer().pieces().isPresent();
  }

  /**
   * The refined point. Unless the steps settled, its optimality is the share of their unit by which
   * the predictions remain in doubt. Empty if too many coefficients are free.
   *
   * @param labelRatio how many times smaller than the typical label those are that must be resolved
   */
  Optional<Candidate> of(double lambda, double[] start, double labelRatio) {
    double unit = linked ? 1 : optimality.scales().prediction();
    double[] x = start;
    double doubt = 1;
    for (int steps = 0; steps < MAX_STEPS; steps++) {
      Point point = new Point(lambda, x);
      if (point.free.length == 0 || point.free.length > InverseHessian.MAX_COLUMNS) {
        return Optional.empty();
      }
      if (!Double.isFinite(Vectors.sum(point.curvatures))) {
        break;
      }
      InverseHessian inverse = point.inverseHessian();
      double[] step = inverse.solve(Vectors.scaled(-1, point.gradient()));
      double moved = point.reach(step);
      x = point.along(step, linked && moved > 1 ? 1 / moved : 1);
      doubt = Math.min(1, moved / unit);
      if (moved <= SETTLED * unit / labelRatio + point.noise) {
        Optional<double[]> released = point.released(x, step);
        if (released.isPresent()) {
          x = released.get();
          continue;
        }
        doubt = point.reach(inverse.solve(point.gradientNoise())) / unit;
        if (doubt <= MAX_UNCERTAINTY) {
          Point end = new Point(lambda, x);
          return Optional.of(end.candidate(end.residual(inverse.hasFullRank())));
        }
        break;
      }
    }
    return Optional.of(new Point(lambda, x).candidate(Math.max(MAX_UNCERTAINTY, doubt)));
  }

  private final class Point {
    private final double lambda;
    private final double[] x;
    private final int[] free;
    private final Matrix columns;
    private final double[] slopes = new double[problem.rows()];
    private final double[] curvatures = new double[problem.rows()];
    private final double[] pulls;
    private final double objective;

    /** The rounding error of a prediction. */
    private final double noise;

    Point(double lambda, double[] x) {
      this.lambda = lambda;
      this.x = x;
      this.free = Vectors.where(x.length, this::isFree);
      this.columns = matrix.selectColumns(free);
      double[] predictions = problem.predictions(x, algebra);
      derivatives.both(predictions, problem.labels(), slopes, curvatures);
      this.pulls = Vectors.product(problem.weights(), slopes);
      this.objective = problem.objective(lambda, x, predictions);
      this.noise =
          ROUNDING
              * (Vectors.largest(problem.offsets())
                  + Vectors.sum(Vectors.of(x.length, j -> Math.abs(x[j]) * reaches[j])));
    }

    private boolean isUnconstrained(int column) {
      return problem.penalty().factor(column) == 0 || (lambda == 0 && shape.isFinite());
    }

    private boolean isFree(int column) {
      return isUnconstrained(column) || shape.slopeBefore(x[column]) == shape.slopeAfter(x[column]);
    }

    private Piece piece(int column) {
      return isUnconstrained(column) ? Piece.ZERO : shape.piece(shape.pieceIndex(x[column]));
    }

    private double strength(int column) {
      return lambda * problem.penalty().factor(column);
    }

    InverseHessian inverseHessian() {
      return new InverseHessian(
          columns,
          Vectors.product(problem.weights(), curvatures),
          Vectors.of(free.length, k -> strength(free[k]) * piece(free[k]).curvature()),
          algebra);
    }

    double[] gradient() {
      double[] gradient = new double[free.length];
      algebra.forEach(
          free.length,
          k ->
              gradient[k] =
                  CompensatedDot.of(columns.column(k), pulls)
                      + strength(free[k]) * piece(free[k]).derivative(x[free[k]]));
      return gradient;
    }

    /**
     * A draw of what an error in the last place of each entry of the matrix does to the gradient.
     */
    double[] gradientNoise() {
      double[] squares = columns.columnSquares(Vectors.product(pulls, pulls), algebra);
      SplittableRandom random = new SplittableRandom(0);
      return Vectors.of(
          free.length, k -> random.nextDouble(-1, 1) * Math.ulp(1.0) * Math.sqrt(squares[k]));
    }

    /** The most that a step moves any prediction. */
    double reach(double[] step) {
      return Vectors.largest(columns.times(step, algebra));
    }

    /** Backtracks until the objective has not risen by more than rounding. */
    double[] along(double[] step, double longest) {
      double rounding =
          10 * (ROUNDING * Math.abs(objective) + noise * Arrays.stream(pulls).map(Math::abs).sum());
      for (int halvings = 0; halvings < MAX_HALVINGS; halvings++) {
        double[] trial = x.clone();
        for (int k = 0; k < free.length; k++) {
          trial[free[k]] = clip(free[k], x[free[k]] + Math.scalb(longest, -halvings) * step[k]);
        }
        if (problem.objective(lambda, trial, problem.predictions(trial, algebra))
            <= objective + rounding) {
          return trial;
        }
      }
      return x;
    }

    /** A coefficient that moves stops at a kink of the penalty. */
    private double clip(int column, double value) {
      int index = shape.pieceIndex(x[column]);
      double edge = Math.max(shape.start(index), Math.min(shape.end(index), value));
      return isUnconstrained(column) || shape.slopeBefore(edge) == shape.slopeAfter(edge)
          ? value
          : edge;
    }

    /**
     * The next point with its worst violator moved off its knot, if there is one. The slopes are
     * those after the step, to first order, which cancels the rounding in the large rows'
     * predictions.
     */
    Optional<double[]> released(double[] next, double[] step) {
      if (free.length == x.length || x.length > InverseHessian.MAX_COLUMNS) {
        return Optional.empty();
      }
      double[] changes =
          Vectors.product(
              Vectors.product(problem.weights(), curvatures), columns.times(step, algebra));
      double worst = 0;
      Optional<double[]> released = Optional.empty();
      for (int j : Vectors.where(x.length, column -> !isFree(column))) {
        double[] column = matrix.column(j);
        double gradient = CompensatedDot.of(column, pulls) + algebra.dot(column, changes);
        double rounding =
            Math.ulp(1.0) * Vectors.norm(Vectors.product(column, pulls))
                + SETTLED * Math.abs(gradient);
        double excess =
            (problem.penalty().violation(j, lambda, x[j], gradient, 1) - rounding) / reaches[j];
        if (excess > worst) {
          worst = excess;
          double[] moved = next.clone();
          moved[j] =
              gradient + strength(j) * shape.slopeAfter(x[j]) < 0
                  ? Math.nextUp(x[j])
                  : Math.nextDown(x[j]);
          released = Optional.of(moved);
        }
      }
      return released;
    }

    /**
     * Collinear terms can cancel by more than a solver's yardstick allows for.
     *
     * @param determined whether the settled step already answers for every free coefficient
     */
    double residual(boolean determined) {
      Yardstick usual = optimality.yardstick(x, slopes, curvatures);
      Yardstick yardstick =
          new Yardstick(
              usual.columnNorms(),
              usual.dualNorm(),
              usual.noise() + noise * Vectors.norm(curvatures, problem.weights()),
              usual.predictionNorm());
      double[] gradient = matrix.transposeTimes(pulls, algebra);
      return Vectors.largest(
          Vectors.of(
              x.length,
              j ->
                  determined && isFree(j)
                      ? 0
                      : yardstick.residual(problem.penalty(), j, lambda, x[j], gradient[j])));
    }

    Candidate candidate(double residual) {
      return new Candidate(x, slopes, objective, residual);
    }
  }
}
