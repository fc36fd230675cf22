package org.onsager.app.simulation;

import java.util.Arrays;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.onsager.algorithms.passing.VectorMessagePassing;
import org.onsager.algorithms.solver.ExistenceCheck;
import org.onsager.core.Memory;
import org.onsager.core.NoAnswerException;
import org.onsager.core.Numbers;
import org.onsager.core.expectation.MaximumMargin;
import org.onsager.core.function.Loss;
import org.onsager.core.linear.LinearAlgebra;
import org.onsager.core.linear.Vectors;
import org.onsager.core.plugin.Spec;
import org.onsager.core.solver.Candidate;
import org.onsager.core.solver.Control;
import org.onsager.core.solver.Solution;
import org.onsager.core.solver.Solver;
import org.onsager.core.teacher.Observable;
import org.onsager.theory.ReplicaEquations;

/** Solves one trial's problem to a unique optimum, at a given λ or as λ vanishes. */
final class Optimiser {
  /** The limit is sought between these shares of a row's squared norm. */
  private static final double FIRST_LAMBDA = 1e-2;

  private static final double LAST_LAMBDA = 1e-14;

  /**
   * Further down a tail that falls for ever, rounding would make a growing estimate look settled.
   */
  private static final double LAST_ON_A_TAIL = 1e-8;

  /**
   * A tenth of λ moves the estimate by less than this share, and the rest of the way by a ninth of
   * that.
   */
  private static final double SETTLED = 3e-5;

  private static final double REFERENCE_TOLERANCE = 1e-11;

  private final Solver solver;
  private final Control control;
  private final LinearAlgebra algebra;

  /** The solver that last did the work. */
  private Spec used;

  Optimiser(Solver solver, Control control, LinearAlgebra algebra) {
    this.solver = ExistenceCheck.around(solver, algebra);
    this.control = control;
    this.algebra = algebra;
    this.used = solver.spec();
  }

  /**
   * Measures the optimum at the plan's λ, and GVAMP's rate there if precisions are given.
   *
   * @throws NoAnswerException if there is no single one, or it is not found
   */
  Measurement measure(Instance instance, VectorMessagePassing.@Nullable Precisions held) {
    double lambda = instance.plan().lambda();
    if (lambda == ReplicaEquations.VANISHING) {
      return asLambdaVanishes(instance);
    }
    Candidate optimum = optimum(instance, lambda, instance.problem().start());
    Measurement found = instance.ofOptimum(optimum, lambda);
    return held == null
        ? found
        : found.with(
            Measurement.RATE,
            new VectorMessagePassing(instance.problem(), false, control, used, algebra)
                .rate(lambda, optimum, held, instance::mayGoOn));
  }

  /**
   * The optimum at the plan's λ, so precise that iterates can be followed to it over many decades.
   *
   * @throws NoAnswerException if there is no single one, or it is not found
   */
  double[] reference(Instance instance) {
    return optimum(
            instance, instance.plan().lambda(), instance.problem().start(), REFERENCE_TOLERANCE)
        .coefficients();
  }

  private Measurement asLambdaVanishes(Instance instance) {
    try {
      return instance.ofOptimum(optimum(instance, 0, instance.problem().start()), 0);
    } catch (NoAnswerException e) {
      if (instance.setting().penalty().vanishesAt(1)) {
        throw e;
      }
      return MaximumMargin.of(instance.setting())
          .map(hinge -> limit(instance.forStudent(hinge)))
          .filter(
              found -> found.values().getOrDefault(Observable.TRAIN_LOSS.toString(), 1.0) < 1e-6)
          .orElseGet(() -> limit(instance));
    }
  }

  private Measurement limit(Instance instance) {
    double unit =
        instance.plan().gain() * Math.min(1, Math.sqrt(instance.setting().prior().secondMoment()));
    Loss loss = instance.problem().loss();
    boolean mayEscape =
        Arrays.stream(instance.problem().labels())
            .anyMatch(label -> loss.escapeDirection(label) != 0);
    double last = mayEscape ? LAST_ON_A_TAIL : LAST_LAMBDA;
    double[] before = instance.problem().start();
    for (double share = FIRST_LAMBDA; ; share /= 10) {
      Candidate next = optimum(instance, share * unit, before);
      double move = Vectors.norm(Vectors.plus(next.coefficients(), -1, before));
      if (move < SETTLED * Vectors.norm(before) || (move == 0 && share < last)) {
        return instance.ofOptimum(next, share * unit);
      }
      if (share < last) {
        throw NoAnswerException.of(
            "The estimate is still moving at lambda = %s. Take a positive lambda.",
            Numbers.rounded(share * unit, 2));
      }
      before = next.coefficients();
    }
  }

  private Candidate optimum(Instance instance, double lambda, double[] start) {
    return optimum(instance, lambda, start, instance.plan().tolerance());
  }

  private Candidate optimum(Instance instance, double lambda, double[] start, double tolerance) {
    Plan plan = instance.plan();
    refuse(Uniqueness.beforeSolving(plan, instance.setting().penalty(), lambda));
    Control watched =
        control
            .withTolerance(tolerance)
            .withListener((iteration, coefficients, residual) -> instance.mayGoOn());
    Solution solution =
        solver.solve(
            instance.problem().startingAt(start),
            lambda,
            plan.footprint().growth() > 0
                ? watched.withMaxIterations(Footprint.GROWING_ITERATION_LIMIT)
                : watched);
    used = solution.solver();
    if (!solution.converged()) {
      throw new NoAnswerException(explanation(solution, plan));
    }
    refuse(Uniqueness.at(solution.optimum().coefficients(), instance, lambda, algebra));
    return solution.optimum();
  }

  private static void refuse(Optional<String> obstacle) {
    if (obstacle.isPresent()) {
      throw new NoAnswerException(obstacle.get());
    }
  }

  static String explanation(Solution solution, Plan plan) {
    if (solution.status() == Solution.Status.ITERATION_LIMIT && !plan.footprint().explicit()) {
      return solution.explanation()
          + " The trial was matrix-free; a solver that reads the entries, such as"
          + " augmented-lagrangian, may succeed.";
    }
    return solution.status() == Solution.Status.CANCELLED
        ? "The matrix-free operator filled the Java heap after "
            + solution.iterations()
            + " iterations. Lower the size, or "
            + Memory.largerHeap(2.0 * Runtime.getRuntime().maxMemory())
            + "."
        : solution.explanation();
  }
}
