package org.onsager.algorithms.fit;

import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.onsager.algorithms.newton.ProximalNewton;
import org.onsager.algorithms.newton.SmoothObjective;
import org.onsager.algorithms.path.PathStart;
import org.onsager.algorithms.path.Shortcuts;
import org.onsager.algorithms.path.TrainingSet;
import org.onsager.algorithms.pooled.Axes;
import org.onsager.algorithms.pooled.EmpiricalRisk;
import org.onsager.algorithms.pooled.LabelSample;
import org.onsager.algorithms.pooled.Moments;
import org.onsager.algorithms.pooled.PooledObjective;
import org.onsager.algorithms.scaling.Standardization;
import org.onsager.core.function.Growth;
import org.onsager.core.function.Loss;
import org.onsager.core.function.Regularizer;
import org.onsager.core.linear.DenseMatrix;
import org.onsager.core.linear.LinearAlgebra;
import org.onsager.core.linear.Vectors;
import org.onsager.core.plugin.Spec;
import org.onsager.core.solver.Control;
import org.onsager.core.solver.Penalty;
import org.onsager.core.solver.Scales;
import org.onsager.core.solver.Solution;
import org.onsager.core.solver.Solver;

/** What the survey found of some distributed rows: all of them, or all but a fold. */
final class ShardSet {
  /** Every iteration is a pass over the table, and Newton's method needs far fewer. */
  private static final int ITERATION_LIMIT = 100;

  private static final Spec SOLVER = Spec.of("newton");

  private final Estimator estimator;
  private final Loss loss;
  private final Control control;
  private final LinearAlgebra algebra;
  private final Standardization standardization;
  private final Axes axes;

  private final Scales scales;
  private final double[] squares;

  /** How far each of the solver's columns reaches, from its least value to its greatest. */
  private final double[] ranges;

  private final boolean mayEscape;
  private final double constant;

  /** The centres are those of the base; see {@link EmpiricalRisk}. */
  ShardSet(Estimator estimator, Moments rows, Standardization standardization, double[] centres) {
    int width = rows.width();
    this.estimator = estimator;
    this.loss = estimator.loss();
    this.control =
        estimator
            .control()
            .withMaxIterations(estimator.control().maxIterations().orElse(ITERATION_LIMIT));
    this.algebra = estimator.algebra();
    this.standardization = standardization;
    this.axes = standardization.axes(centres);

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
    Samples labels = Samples.of(DenseMatrix.wrapColumns(sample.labels().length), sample.labels());
    this.constant =
        axes.intercept() ? BestConstant.of(loss, labels.withOffsets(sample.offsets())) : 0;
  }

  /** The rows as a training set, for as long as their loss can be evaluated. */
  TrainingSet from(EmpiricalRisk risk) {
    PooledObjective objective = new PooledObjective(risk, axes, loss.curvature(), squares, scales);
    return new TrainingSet() {

      @Override
      public double[] origin(Regularizer penalty) {
        return standardization.withConstant(terms(penalty).origin(), constant);
      }

      @Override
      public PathStart pathStart(Regularizer penalty) {
        double[] start = fitFreeColumns(risk, terms(penalty), origin(penalty));
        SmoothObjective.Point point = objective.at(start);
        return new PathStart(
            start,
            PathStart.top(
                terms(penalty),
                point.gradient(),
                point.yardstick().dualNorm(),
                scales,
                () -> balance(penalty)));
      }

      @Override
      public double balance(Regularizer penalty) {
        return PathStart.balance(terms(penalty), () -> squares, scales);
      }

      @Override
      public Solver.Session open(Regularizer penalty, double[] start, Shortcuts shortcuts) {
        return new Restarting(objective, terms(penalty), start);
      }
    };
  }

  private Penalty terms(Regularizer penalty) {
    return estimator.penalty(penalty, standardization);
  }

  private double[] fitFreeColumns(EmpiricalRisk risk, Penalty penalty, double[] start) {
    int[] free = Vectors.where(penalty.size(), k -> penalty.factor(k) == 0);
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
      Vectors.put(optimum, free, start);
    }
    return start;
  }

  /** After a solve that failed it goes back to the last optimum, a better place to go on from. */
  private final class Restarting implements Solver.Session {
    private final SmoothObjective objective;
    private final Penalty penalty;
    private double[] start;
    private Solver.@Nullable Session session;

    Restarting(SmoothObjective objective, Penalty penalty, double[] start) {
      this.objective = objective;
      this.penalty = penalty;
      this.start = start;
    }

    @Override
    public Solution solve(double lambda) {
      session = session == null ? session(objective, penalty, start, control) : session;
      Solution solution = checked(session.solve(lambda), objective, penalty, lambda, ranges);
      if (solution.converged()) {
        start = solution.last().coefficients();
      } else {
        session = null;
      }
      return solution;
    }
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
        ? solution.with(Solution.Status.NO_FINITE_OPTIMUM)
        : solution;
  }
}
