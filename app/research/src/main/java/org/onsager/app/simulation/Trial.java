package org.onsager.app.simulation;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.onsager.algorithms.passing.VectorMessagePassing;
import org.onsager.core.InvalidInputException;
import org.onsager.core.NoAnswerException;
import org.onsager.core.linear.Vectors;
import org.onsager.core.plugin.Context;
import org.onsager.core.plugin.Runner;
import org.onsager.core.solver.Control;
import org.onsager.core.solver.Solution;
import org.onsager.core.solver.Solver;
import org.onsager.core.teacher.Setting;

/**
 * Draws one problem, and solves or traces it.
 *
 * @param held the precisions at which to measure GVAMP's rate too, if any
 * @param distances whether a trace measures each iterate's distance to the optimum
 */
record Trial(
    Plan plan, VectorMessagePassing.@Nullable Precisions held, boolean distances, long seed)
    implements Runner.Task<Outcome> {
  @Override
  public double bytes() {
    return plan.footprint().most(plan.tracedIterations());
  }

  @Override
  public Outcome run(Context context) {
    Setting setting = plan.specs().build(context);
    boolean traced = plan.tracedIterations() > 0;
    Optional<String> obstacle =
        traced
            ? Optional.empty()
            : Uniqueness.beforeSolving(plan, setting.penalty(), plan.lambda());
    if (obstacle.isPresent()) {
      return Outcome.failed(obstacle.get());
    }
    Solver solver = context.create(Solver.KIND, plan.solver());
    SplittableRandom random = new SplittableRandom(seed);
    try {
      Instance instance = Instance.draw(plan, setting, random, context.algebra());
      Control control = Control.DEFAULT.withSeed(random.nextLong());
      return traced
          ? trace(instance, solver, control, gauge(instance, control, context))
          : Outcome.of(new Optimiser(solver, control, context.algebra()).measure(instance, held));
    } catch (NoAnswerException | InvalidInputException e) {
      // The point was checked, so this is the luck of one draw and must not end the whole run.
      return Outcome.failed(String.valueOf(e.getMessage()));
    }
  }

  /** How an iterate is measured. */
  private Function<double[], Measurement> gauge(
      Instance instance, Control control, Context context) {
    if (!distances) {
      return instance::ofIterate;
    }
    // The traced solver may be one that diverges here.
    Solver automatic = context.create(Solver.KIND, SimulationPoint.AUTOMATIC);
    double[] optimum = new Optimiser(automatic, control, context.algebra()).reference(instance);
    return iterate ->
        instance
            .ofIterate(iterate)
            .with(
                Measurement.DISTANCE,
                Vectors.norm(Vectors.plus(iterate, -1, optimum)) / Math.sqrt(plan.columns()));
  }

  private Outcome trace(
      Instance instance, Solver solver, Control seeded, Function<double[], Measurement> gauge) {
    int iterations = plan.tracedIterations();
    List<Measurement> steps = new ArrayList<>();
    Control control =
        seeded
            .withTolerance(Double.MIN_NORMAL)
            .withMaxIterations(iterations)
            .withListener(
                (iteration, coefficients, residual) ->
                    steps.add(gauge.apply(coefficients)) && instance.mayGoOn());
    Solution solution = solver.solve(instance.problem(), plan.lambda(), control);
    if (solution.converged() || solution.status() == Solution.Status.STALLED) {
      steps.addAll(
          Collections.nCopies(
              Math.max(0, iterations - steps.size()), gauge.apply(solution.last().coefficients())));
    }
    return new Outcome(
        steps, steps.size() < iterations ? Optimiser.explanation(solution, plan) : "");
  }
}
