package org.onsager.app.simulation;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import org.onsager.algorithms.solver.ExistenceCheck;
import org.onsager.core.InvalidInputException;
import org.onsager.core.Memory;
import org.onsager.core.NoAnswerException;
import org.onsager.core.linear.LinearAlgebra;
import org.onsager.core.plugin.Context;
import org.onsager.core.plugin.Runner;
import org.onsager.core.solver.Candidate;
import org.onsager.core.solver.Control;
import org.onsager.core.solver.Solution;
import org.onsager.core.solver.Solver;
import org.onsager.core.teacher.Setting;

/** Draws one problem, and solves or traces it. */
record Trial(Plan plan, long seed) implements Runner.Task<Outcome> {
  @Override
  public double bytes() {
    return plan.footprint().most(plan.tracedIterations());
  }

  @Override
  public Outcome run(Context context) {
    Setting setting = plan.specs().build(context);
    boolean traced = plan.tracedIterations() > 0;
    Optional<String> obstacle =
        traced ? Optional.empty() : Uniqueness.beforeSolving(plan, setting.penalty());
    if (obstacle.isPresent()) {
      return Outcome.failed(plan.solver(), obstacle.get());
    }
    Solver solver = context.create(Solver.KIND, plan.solver());
    SplittableRandom random = new SplittableRandom(seed);
    try {
      Instance instance = Instance.draw(plan, setting, random, context.algebra());
      Control control = Control.DEFAULT.withSeed(random.nextLong());
      return traced
          ? trace(instance, solver, control)
          : solve(instance, solver, control, context.algebra());
    } catch (NoAnswerException | InvalidInputException e) {
      // The point was checked, so this is the luck of one draw and must not end the whole run.
      return Outcome.failed(plan.solver(), String.valueOf(e.getMessage()));
    }
  }

  private Outcome solve(Instance instance, Solver solver, Control seeded, LinearAlgebra algebra) {
    Control control =
        seeded
            .withTolerance(plan.tolerance())
            .withListener((iteration, coefficients, residual) -> mayGoOn(instance));
    Solution solution =
        ExistenceCheck.around(solver, algebra)
            .solve(
                instance.problem(),
                plan.lambda(),
                plan.footprint().growth() > 0
                    ? control.withMaxIterations(Footprint.GROWING_ITERATION_LIMIT)
                    : control);
    if (!solution.converged()) {
      return Outcome.failed(solution.solver(), explanation(solution));
    }
    Candidate optimum = solution.optimum();
    return Uniqueness.at(optimum.coefficients(), plan, instance.problem(), algebra)
        .map(reason -> Outcome.failed(solution.solver(), reason))
        .orElseGet(
            () ->
                new Outcome(
                    List.of(instance.ofOptimum(optimum, plan.lambda())), solution.solver(), ""));
  }

  private Outcome trace(Instance instance, Solver solver, Control seeded) {
    int iterations = plan.tracedIterations();
    List<Measurement> steps = new ArrayList<>();
    Control control =
        seeded
            .withTolerance(Double.MIN_NORMAL)
            .withMaxIterations(iterations)
            .withListener(
                (iteration, coefficients, residual) ->
                    steps.add(instance.ofIterate(coefficients)) && mayGoOn(instance));
    Solution solution = solver.solve(instance.problem(), plan.lambda(), control);
    if (solution.converged() || solution.status() == Solution.Status.STALLED) {
      steps.addAll(
          Collections.nCopies(
              Math.max(0, iterations - steps.size()),
              instance.ofIterate(solution.last().coefficients())));
    }
    return new Outcome(
        steps, solution.solver(), steps.size() < iterations ? explanation(solution) : "");
  }

  private boolean mayGoOn(Instance instance) {
    Footprint footprint = plan.footprint();
    return !Thread.currentThread().isInterrupted()
        && (footprint.growth() == 0
            || Memory.fits(footprint.working() + instance.heldBytes() + footprint.growth()));
  }

  private String explanation(Solution solution) {
    if (solution.status() == Solution.Status.ITERATION_LIMIT
        && plan.footprint().storage() == Storage.MATRIX_FREE) {
      return solution.explanation()
          + " The trial was matrix-free; a solver that reads the entries, such as"
          + " augmented-lagrangian, may succeed.";
    }
    return solution.status() == Solution.Status.CANCELLED
        ? "The matrix-free operator filled the Java heap after "
            + solution.iterations()
            + " iterations. Lower the size, or raise the limit, as in ONSAGER_OPTS=-Xmx16g."
        : solution.explanation();
  }
}
