package org.onsager.algorithms.newton;

import java.util.Arrays;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.onsager.core.linear.LinearAlgebra;
import org.onsager.core.linear.Vectors;
import org.onsager.core.numerics.Anderson;
import org.onsager.core.plugin.Spec;
import org.onsager.core.solver.Candidate;
import org.onsager.core.solver.Control;
import org.onsager.core.solver.Penalty;
import org.onsager.core.solver.Solution;
import org.onsager.core.solver.Solver;
import org.onsager.core.solver.Yardstick;

/**
 * The outer loop: minimise a quadratic model of the loss plus the true penalty on a working set,
 * then search along the step. A Hessian is kept for as long as it converges faster than a new one
 * could be formed, and each solve starts where the last one ended.
 */
public final class ProximalNewton implements Solver.Session {
  private static final int ITERATION_LIMIT = 500;
  private static final int IDLE_LIMIT = 12;
  private static final int ANDERSON_DEPTH = 5;
  private static final int TREND_DEGREE = 4;
  static final double MIN_NOVELTY = 1e-7;

  /** What a solve along a path takes with a Hessian of its own. */
  private static final int FRESH_ITERATIONS = 3;

  private static final double SLOW_RATE = 0.7;
  private static final double SUFFICIENT_DECREASE = 1e-4;
  private static final double SHORTEST_STEP = 1e-12;
  private static final double FIRST_CAUTION = 0.1;
  private static final double STAGE_RATIO = 4;
  private static final double STAGE_TOLERANCE = 1e-3;

  private SmoothObjective objective;
  private int solves;
  private double solvedLambda = Double.POSITIVE_INFINITY;
  private final Penalty penalty;

  private final boolean exact;
  private final Control control;
  private final Spec name;
  private final LinearAlgebra algebra;
  private SmoothObjective.Point point;
  private @Nullable WorkingSet workingSet;
  private final PathTrend trend;

  private final Violations violations;

  /** The iterations that a fresh Hessian would have spared, since the present one was formed. */
  private int wasted;

  /** The model's step moves the predictions by at most about their scale divided by this. */
  private double caution = FIRST_CAUTION;

  /**
   * Prepares to solve from a starting point.
   *
   * @param exact whether the models are finished by Newton steps, or by coordinate descent alone
   */
  public ProximalNewton(
      SmoothObjective objective,
      Penalty penalty,
      double[] start,
      boolean exact,
      Control control,
      Spec name,
      LinearAlgebra algebra) {
    this.objective = objective;
    this.penalty = penalty;

    this.exact = exact;
    this.control = control;
    this.name = name;
    this.algebra = algebra;
    this.point = objective.at(start);
    this.violations = new Violations(penalty);
    this.trend = new PathTrend(objective.curvature().isConstant(), TREND_DEGREE);
  }

  @Override
  public Solution solve(double lambda) {
    if (++solves == 2) {
      objective
          .forManySolves(point)
          .ifPresent(
              prepared -> {
                objective = prepared;
                point = prepared.at(point.coefficients());
                workingSet = null;
              });
    }
    followTrend(lambda);
    int iterations = 0;
    for (double stage = firstStage(lambda); stage > 2 * lambda; stage /= STAGE_RATIO) {
      Solution reached =
          iterate(
              stage,
              control.withTolerance(Math.max(STAGE_TOLERANCE, control.tolerance())),
              iterations);
      iterations = reached.iterations();
      if (reached.status() == Solution.Status.CANCELLED) {
        return iterate(
            lambda,
            control.withListener((iteration, coefficients, residual) -> false),
            Math.max(1, iterations));
      }
    }
    solvedLambda = lambda;
    Solution solution = iterate(lambda, control, iterations);
    if (solution.converged() || solution.status() == Solution.Status.CANCELLED) {
      trend.add(lambda, point.coefficients());
    }
    return solution;
  }

  private void followTrend(double lambda) {
    // A factored Hessian that never changes finds the next optimum in one step from anywhere.
    if (workingSet != null
        && !(objective.curvature().isConstant() && workingSet.renewalCost() > 0)) {
      trend
          .at(lambda)
          .map(objective::at)
          .filter(guess -> value(guess, lambda) < value(point, lambda))
          .ifPresent(guess -> point = guess);
    }
  }

  /**
   * Far below the λ that the point suits, more columns want in than the rows can determine, and
   * nearly all must be thrown out again one by one. Coming down in stages keeps them few.
   */
  private double firstStage(double lambda) {
    int rows = point.duals().length;
    double stage = lambda;
    if (lambda > 0
        && 2 * lambda < solvedLambda
        && rows > 0
        && penalty.size() > 2 * rows
        && penalty.regularizer().derivatives().isEmpty()) {
      while (violators(stage) > 2L * rows
          && stage < 1e12 * lambda
          && Arrays.stream(point.coefficients()).filter(value -> value != 0).count() <= rows) {
        stage *= STAGE_RATIO;
      }
    }
    return stage;
  }

  private long violators(double lambda) {
    return Arrays.stream(violations.measure(point, lambda, workingSet).residuals())
        .filter(residual -> residual > STAGE_TOLERANCE)
        .count();
  }

  private Solution iterate(double lambda, Control until, int done) {
    double previous = Double.POSITIVE_INFINITY;
    double best = Double.POSITIVE_INFINITY;
    int idle = 0;
    Anderson anderson = new Anderson(ANDERSON_DEPTH, MIN_NOVELTY, algebra);
    for (int iteration = done; ; iteration++) {
      double[] x = point.coefficients();
      Violations.Measured measured = violations.measure(point, lambda, workingSet);
      double[] gradient = measured.gradient();
      double[] residuals = measured.residuals();
      double residual = Double.isFinite(point.value()) ? Vectors.largest(residuals) : Double.NaN;
      idle = residual < 0.99 * best ? 0 : idle;
      best = Math.min(best, residual);
      Optional<Solution.Status> verdict = until.verdict(iteration, x, residual, ITERATION_LIMIT);
      if (verdict.isPresent() || idle > IDLE_LIMIT) {
        Candidate last = new Candidate(x, point.duals(), value(point, lambda), residual);
        return new Solution(verdict.orElse(Solution.Status.STALLED), last, iteration, name);
      }
      Yardstick yardstick = point.yardstick();
      boolean renewed =
          workingSet == null
              || !worthKeeping(
                  workingSet, iteration - done, residual / previous, until.tolerance() / residual);
      WorkingSet set = renewed ? renew(yardstick, residual) : Objects.requireNonNull(workingSet);
      wasted += iteration - done >= FRESH_ITERATIONS ? 1 : 0;

      set.admit(x, residuals, until.tolerance() / 2);
      double[] target = set.minimize(point, gradient, lambda, residual, until.tolerance(), exact);
      if (!objective.curvature().isConstant()) {
        if (renewed || !sameSupport(x, target)) {
          anderson.clear();
        }
        anderson.add(target, Vectors.product(yardstick.columnNorms(), Vectors.plus(target, -1, x)));
      }
      boolean gained = search(target, anderson.extrapolate(), gradient, lambda, yardstick);
      idle = gained ? 0 : idle + 1;
      previous = residual;
    }
  }

  private static boolean sameSupport(double[] a, double[] b) {
    for (int j = 0; j < a.length; j++) {
      if (a[j] != b[j] && !(a[j] * b[j] > 0)) {
        return false;
      }
    }
    return true;
  }

  private WorkingSet renew(Yardstick yardstick, double residual) {
    wasted = 0;
    // Where the loss may be flat, damping bounds the step; it fades with the residual.
    double typicalCurvature =
        (yardstick.dualNorm() + yardstick.noise()) / yardstick.predictionNorm();
    double damping =
        objective.curvature().lower() > 0
            ? 1e-16 * objective.curvature().lower()
            : caution * Math.min(1, residual) * typicalCurvature;
    double[] norms = yardstick.columnNorms();
    workingSet =
        new WorkingSet(
            point.hessian(),
            penalty,
            Vectors.scaled(damping, Vectors.product(norms, norms)),
            algebra);
    return workingSet;
  }

  /**
   * Whether the Hessian should serve for another iteration of this solve.
   *
   * @param rate the share of the residual that the last iteration left
   * @param goal the share of the present residual that may remain
   */
  private boolean worthKeeping(WorkingSet set, int iteration, double rate, double goal) {
    if (set.isMostlyIdle(point.coefficients())) {
      return false;
    }
    if (objective.curvature().isConstant()) {
      return true;
    }
    double cost = set.renewalCost();
    if (iteration == 0) {
      // Renewing once the waste equals the cost is within a factor of two of the best schedule.
      return cost > 1 && wasted < cost;
    }
    // The first step of a solve also settles the support, so its rate says little of the Hessian.
    return rate < SLOW_RATE
        ? Math.log(goal) / Math.log(rate) < 2 * cost
        : iteration == 1 && cost > 4;
  }

  /** Backtracks to a sufficient decrease, and says whether the gain stands out from rounding. */
  private boolean search(
      double[] target,
      Optional<double[]> shortcut,
      double[] gradient,
      double lambda,
      Yardstick yardstick) {
    double[] x = point.coefficients();

    double penaltyTerm = lambda * penalty.value(x);
    double before = point.value() + penaltyTerm;
    double slope = 0;
    for (int j = 0; j < x.length; j++) {
      if (target[j] != x[j]) {
        slope += gradient[j] * (target[j] - x[j]);
      }
    }
    double promised = Math.min(0, slope + lambda * penalty.value(target) - penaltyTerm);
    double rounding =
        1e-14 * (Math.abs(point.value()) + Math.abs(penaltyTerm))
            + 10 * yardstick.noise() * yardstick.predictionNorm();
    if (shortcut.isPresent() && sameSupport(target, shortcut.get())) {
      SmoothObjective.Point trial =
          objective.at(
              Vectors.of(
                  x.length,
                  j ->
                      penalty.isAtBound(j, target[j])
                          ? target[j]
                          : penalty.clip(j, shortcut.get()[j])));
      double after = value(trial, lambda);
      if (after <= before + SUFFICIENT_DECREASE * promised + rounding) {
        point = trial;
        return after < before - rounding;
      }
    }
    for (double length = 1; length > SHORTEST_STEP; length /= 3) {
      SmoothObjective.Point trial =
          objective.at(length == 1 ? target : Vectors.plus(x, length, Vectors.plus(target, -1, x)));
      double after = value(trial, lambda);
      if (after <= before + SUFFICIENT_DECREASE * length * promised + rounding) {
        point = trial;
        caution = Math.max(1e-6, Math.min(1e3, length == 1 ? caution / 3 : caution / length));
        return after < before - rounding;
      }
    }
    caution = 1e3;
    return false;
  }

  private double value(SmoothObjective.Point at, double lambda) {
    return at.value() + lambda * penalty.value(at.coefficients());
  }
}
