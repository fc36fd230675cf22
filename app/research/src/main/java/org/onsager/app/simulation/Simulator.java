package org.onsager.app.simulation;

import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.DoubleConsumer;
import java.util.function.LongFunction;
import org.onsager.algorithms.passing.VectorMessagePassing;
import org.onsager.core.InvalidInputException;
import org.onsager.core.Memory;
import org.onsager.core.plugin.Context;
import org.onsager.core.plugin.Range;
import org.onsager.core.plugin.Runner;
import org.onsager.theory.Fields;

/**
 * Plans points and runs their trials. A point's numbers are the same bits whatever the number of
 * threads, and whichever other points are run with it.
 */
public final class Simulator {
  private static final double BYTES_PER_MEASUREMENT = 400;

  private final Context context;

  /** A point that has passed every check, with its trial for each seed. None has run yet. */
  public record Job(SimulationPoint point, Plan plan, LongFunction<Runner.Task<Outcome>> trial) {
    private List<Runner.Task<Outcome>> trials() {
      return plan.seeds(point.seed(), point.trials()).mapToObj(trial).toList();
    }

    /** The heap that the outcomes will take. */
    private double bytes() {
      return BYTES_PER_MEASUREMENT * point.trials() * (1 + plan.tracedIterations());
    }
  }

  public Simulator(Context context) {
    this.context = context;
  }

  /**
   * Solves each trial to its optimum.
   *
   * @throws InvalidInputException if the solver cannot take the point, or a trial cannot fit
   */
  public Job solving(SimulationPoint point) {
    return job(point, new TrialPlanner(context, point).solving());
  }

  /**
   * Follows so many iterations of the point's solver. Message passing runs its plain iteration,
   * which state evolution describes, unless the point sets {@code safeguard}; the automatic solver
   * is the best suited one that has a plain iteration.
   */
  public Job tracing(SimulationPoint point, int iterations) {
    return job(point, new TrialPlanner(context, point).tracing(iterations));
  }

  /** Traces the solver, and measures each iterate's distance to the optimum too. */
  public Job approaching(SimulationPoint point, int iterations) {
    Plan plan = new TrialPlanner(context, point).tracing(iterations);
    return new Job(point, plan, seed -> new Trial(plan, null, true, seed));
  }

  /**
   * Follows a filter in place of the point's student, on the same draws, with a step for each
   * stage.
   */
  public Job filtering(SimulationPoint point, Checkpoints stages) {
    TrialPlanner planner = new TrialPlanner(context, point);
    Plan plan = planner.filtering(stages);
    double step = planner.filterStep();
    return new Job(point, plan, seed -> new FilterTrial(plan, stages, step, seed));
  }

  private static Job job(SimulationPoint point, Plan plan) {
    VectorMessagePassing.Precisions held =
        point.rateAt().flatMap(Simulator::precisions).orElse(null);
    return new Job(
        point,
        plan,
        seed -> point.bayes() ? new BayesTrial(plan, seed) : new Trial(plan, held, false, seed));
  }

  private static Optional<VectorMessagePassing.Precisions> precisions(Fields at) {
    double toSignal = at.toSignal().precision();
    double fromSignal = at.fromSignal().precision();
    double toOutput = at.toOutput().precision();
    double fromOutput = at.fromOutput().precision();
    return Range.POSITIVE.contains(toSignal * toOutput) && Double.isFinite(fromSignal + fromOutput)
        ? Optional.of(
            new VectorMessagePassing.Precisions(toSignal, fromSignal, toOutput, fromOutput))
        : Optional.empty();
  }

  /** Runs the jobs as {@link Batches}, and hands on each one's position and result. */
  public void run(
      List<Job> jobs, BiConsumer<Integer, SimulationResult> finished, DoubleConsumer progress) {
    long total = jobs.stream().mapToLong(job -> job.point().trials()).sum();
    if (total > SimulationPoint.MAX_TRIALS) {
      throw InvalidInputException.of(
          "A run has at most %s trials in all, not %s. Use fewer points or trials.",
          SimulationPoint.MAX_TRIALS, total);
    }
    Memory.require(
        jobs.stream().mapToDouble(Job::bytes).sum(),
        "Keeping every trial's measurements",
        "Use fewer trials or iterations.");
    Batches.run(
        jobs.stream().map(Job::trials).toList(),
        context,
        (k, outcomes) -> finished.accept(k, SimulationResult.of(outcomes, jobs.get(k).plan())),
        progress);
  }
}
