package org.onsager.algorithms.fit;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.onsager.algorithms.newton.ProximalNewton;
import org.onsager.algorithms.newton.SmoothObjective;
import org.onsager.algorithms.pooled.Axes;
import org.onsager.algorithms.pooled.EmpiricalRisk;
import org.onsager.algorithms.pooled.LabelSample;
import org.onsager.algorithms.pooled.Moments;
import org.onsager.algorithms.pooled.PooledObjective;
import org.onsager.core.function.Growth;
import org.onsager.core.function.Loss;
import org.onsager.core.function.Regularizer;
import org.onsager.core.linear.DenseMatrix;
import org.onsager.core.linear.LinearAlgebra;
import org.onsager.core.linear.Vectors;
import org.onsager.core.numerics.ColumnMoments;
import org.onsager.core.plugin.Spec;
import org.onsager.core.solver.Control;
import org.onsager.core.solver.Penalty;
import org.onsager.core.solver.Scales;
import org.onsager.core.solver.Solution;
import org.onsager.core.solver.Solver;

/**
 * The fits to one set of surveyed rows, all of them or all but a fold, each from the one before.
 */
final class ShardTrack {
  /** Every iteration is a pass over the table, and Newton's method needs far fewer. */
  private static final int ITERATION_LIMIT = 100;

  private static final Spec SOLVER = Spec.of("newton");

  private final Loss loss;
  private final Control control;
  private final LinearAlgebra algebra;
  private final Standardization standardization;
  private final Axes axes;
  private final Penalty penalty;
  private final Scales scales;
  private final double[] squares;

  /** How far each of the solver's columns reaches, from its least value to its greatest. */
  private final double[] ranges;

  private final boolean mayEscape;
  private double[] start;

  /** The centres are those of the base; see {@link EmpiricalRisk}. */
  ShardTrack(Estimator estimator, Moments rows, double[] centres) {
    int width = rows.width();
    this.loss = estimator.loss();
    this.control =
        estimator
            .control()
            .withMaxIterations(estimator.control().maxIterations().orElse(ITERATION_LIMIT));
    this.algebra = estimator.algebra();
    this.standardization =
        estimator.standardization(
            IntStream.range(0, width).mapToObj(rows::column).toArray(ColumnMoments[]::new));
    this.axes = standardization.axes(centres);
    this.penalty = estimator.penalty(standardization);
    LabelSample sample = rows.sample();
    this.scales = Scales.of(loss, sample.labels(), sample.offsets());
    this.squares = axes.squares(rows, centres);
    this.ranges =
        Vectors.of(
            axes.size(),
            k ->
                k == axes.kept().length
                    ? 1
                    : (rows.maximum(axes.kept()[k]) - rows.minimum(axes.kept()[k]))
                            / axes.scales()[k]
                        + Math.sqrt(squares[k]));
    this.mayEscape =
        loss.escapeDirection(rows.minimum(width)) != 0
            || loss.escapeDirection(rows.maximum(width)) != 0;
    this.start = penalty.origin();
    if (axes.intercept()) {
      int count = sample.labels().length;
      start[start.length - 1] =
          BestConstant.of(
              loss,
              Samples.of(DenseMatrix.wrapColumns(count), sample.labels())
                  .withOffsets(sample.offsets()));
    }
  }

  /** Fits the unpenalised columns alone, and returns the λ at which a path then begins. */
  double top(EmpiricalRisk risk) {
    int[] free = IntStream.range(0, penalty.size()).filter(k -> penalty.factor(k) == 0).toArray();
    if (free.length > 0) {
      PooledObjective part =
          new PooledObjective(
              risk, axes.select(free), loss.curvature(), Vectors.select(squares, free), scales);
      Solution solution =
          session(part, penalty.select(free), Vectors.select(start, free), control).solve(0);
      double[] optimum =
          checked(solution, part, penalty.select(free), 0, Vectors.select(ranges, free))
              .optimum()
              .coefficients();
      for (int k = 0; k < free.length; k++) {
        start[free[k]] = optimum[k];
      }
    }
    SmoothObjective.Point point = objective(risk).at(start);
    return PathStart.top(
        penalty, point.gradient(), point.yardstick().dualNorm(), scales, this::balance);
  }

  double balance() {
    return PathStart.balance(penalty, () -> squares, scales);
  }

  List<Fit> solve(EmpiricalRisk risk, List<Double> lambdas, Runnable progress) {
    PooledObjective objective = objective(risk);
    List<Fit> fits = new ArrayList<>();
    Solver.Session session = null;
    for (double lambda : lambdas) {
      session = session == null ? session(objective, penalty, start, control) : session;
      Solution solution = checked(session.solve(lambda), objective, penalty, lambda, ranges);
      if (solution.converged()) {
        start = solution.last().coefficients();
      } else {
        // Its last iterate is no place to start the next solve from.
        session = null;
      }
      fits.add(new Fit(lambda, solution, standardization));
      progress.run();
    }
    return fits;
  }

  /** The base coefficients of a fit's last iterate. */
  double[] base(Fit fit) {
    return axes.toBase(fit.solution().last().coefficients());
  }

  private PooledObjective objective(EmpiricalRisk risk) {
    return new PooledObjective(risk, axes, loss.curvature(), squares, scales);
  }

  private Solver.Session session(
      SmoothObjective objective, Penalty terms, double[] from, Control until) {
    return new ProximalNewton(objective, terms, from, true, until, SOLVER, algebra);
  }

  /**
   * Separable rows cannot be picked out here. But where the loss falls for ever, each further
   * Newton step moves their predictions by about 1, while at a true optimum it moves nothing.
   */
  private Solution checked(
      Solution solution,
      SmoothObjective objective,
      Penalty terms,
      double lambda,
      double[] reaches) {
    Regularizer regularizer = terms.regularizer();
    boolean bounded =
        lambda == 0
            || regularizer.growth(1) == Growth.NONE
            || regularizer.growth(-1) == Growth.NONE;
    int inputs = terms.size() - (axes.intercept() ? 1 : 0);
    boolean settled =
        solution.converged() || Math.abs(solution.last().objective()) < 1e-9 * scales.slope();
    if (!mayEscape
        || !settled
        || IntStream.range(0, inputs).noneMatch(k -> bounded || terms.factor(k) == 0)) {
      return solution;
    }
    double[] reached = solution.last().coefficients();
    double[] further =
        session(
                objective,
                terms,
                reached,
                control.withTolerance(1e-3 * control.tolerance()).withMaxIterations(10))
            .solve(lambda)
            .last()
            .coefficients();
    double moved =
        Vectors.sum(
            Vectors.of(reached.length, k -> Math.abs(further[k] - reached[k]) * reaches[k]));
    return moved > 1 || !solution.converged()
        ? new Solution(
            Solution.Status.NO_FINITE_OPTIMUM, solution.last(), solution.iterations(), SOLVER)
        : solution;
  }
}
