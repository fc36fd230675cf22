package org.onsager.algorithms.newton;

import java.util.Arrays;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.onsager.core.linear.LinearAlgebra;
import org.onsager.core.linear.Vectors;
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
  private static final double SUFFICIENT_DECREASE = 1e-4;
  private static final double SHORTEST_STEP = 1e-12;
  private static final double FIRST_CAUTION = 0.1;
  private static final double STAGE_RATIO = 4;
  private static final double STAGE_TOLERANCE = 1e-3;

  private SmoothObjective objective;
  private int solves;
  private final Penalty penalty;
  private final boolean exact;
  private final Control control;
  private final Spec name;
  private final LinearAlgebra algebra;
  private SmoothObjective.Point point;
  private @Nullable WorkingSet workingSet;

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
    return iterate(lambda, control, iterations);
  }

  /**
   * Far below the λ that the point suits, more columns want in than the rows can determine, and
   * nearly all must be thrown out again one by one. Coming down in stages keeps them few.
   */
  private double firstStage(double lambda) {
    int rows = point.duals().length;
    double stage = lambda;
    if (lambda > 0
        && rows > 0
        && penalty.size() > 2 * rows
        && penalty.regularizer().derivatives().isEmpty()) {
      while (Arrays.stream(residuals(stage)).filter(residual -> residual > STAGE_TOLERANCE).count()
              > 2L * rows
          && stage < 1e12 * lambda
          && Arrays.stream(point.coefficients()).filter(value -> value != 0).count() <= rows) {
        stage *= STAGE_RATIO;
      }
    }
    return stage;
  }

  private double[] residuals(double lambda) {
    double[] x = point.coefficients();
    double[] gradient = point.gradient();
    Yardstick yardstick = point.yardstick();
    return Vectors.of(x.length, j -> yardstick.residual(penalty, j, lambda, x[j], gradient[j]));
  }

  private Solution iterate(double lambda, Control until, int done) {
    double previous = Double.POSITIVE_INFINITY;
    double best = Double.POSITIVE_INFINITY;
    int idle = 0;
    for (int iteration = done; ; iteration++) {
      double[] x = point.coefficients();
      double[] residuals = residuals(lambda);
      double residual = Double.isFinite(point.value()) ? Vectors.largest(residuals) : Double.NaN;
      idle = residual < 0.99 * best ? 0 : idle;
      best = Math.min(best, residual);
      Optional<Solution.Status> verdict = until.verdict(iteration, x, residual, ITERATION_LIMIT);
      if (verdict.isPresent() || idle > IDLE_LIMIT) {
        Candidate last = new Candidate(x, point.duals(), value(point, lambda), residual);
        return new Solution(verdict.orElse(Solution.Status.STALLED), last, iteration, name);
      }
      Yardstick yardstick = point.yardstick();
      WorkingSet set = workingSet(yardstick, residual, previous, until.tolerance());
      boolean noneRestAtZero = penalty.regularizer().derivatives().isPresent();
      set.admit(x, residuals, until.tolerance() / 2, noneRestAtZero);
      boolean gained =
          search(
              set.minimize(point, yardstick, lambda, residual, until.tolerance(), exact),
              lambda,
              yardstick);
      idle = gained ? 0 : idle + 1;
      previous = residual;
    }
  }

  private WorkingSet workingSet(
      Yardstick yardstick, double residual, double previous, double tolerance) {
    if (workingSet != null
        && !workingSet.isMostlyIdle(point.coefficients())
        && (objective.curvature().isConstant()
            || worthKeeping(workingSet, residual, previous, tolerance))) {
      return workingSet;
    }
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

  private static boolean worthKeeping(
      WorkingSet set, double residual, double previous, double tolerance) {
    double rate = previous == Double.POSITIVE_INFINITY ? 0.1 : residual / previous;
    return rate < 0.7 && Math.log(tolerance / residual) / Math.log(rate) < 2 * set.renewalCost();
  }

  /** Backtracks to a sufficient decrease, and says whether the gain stands out from rounding. */
  private boolean search(double[] target, double lambda, Yardstick yardstick) {
    double[] x = point.coefficients();
    double[] step = Vectors.plus(target, -1, x);
    double penaltyTerm = lambda * penalty.value(x);
    double before = point.value() + penaltyTerm;
    double promised =
        Math.min(
            0, algebra.dot(point.gradient(), step) + lambda * penalty.value(target) - penaltyTerm);
    double rounding =
        1e-14 * (Math.abs(point.value()) + Math.abs(penaltyTerm))
            + 10 * yardstick.noise() * yardstick.predictionNorm();
    for (double length = 1; length > SHORTEST_STEP; length /= 3) {
      SmoothObjective.Point trial =
          objective.at(length == 1 ? target : Vectors.plus(x, length, step));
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
