package org.onsager.app.simulation;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.function.LongFunction;
import org.onsager.algorithms.passing.VectorMessagePassing;
import org.onsager.core.InvalidInputException;
import org.onsager.core.Memory;
import org.onsager.core.plugin.Context;
import org.onsager.core.plugin.Range;
import org.onsager.core.plugin.Runner;
import org.onsager.core.plugin.Spec;

/**
 * Runs trials through the context's {@link Runner}. A point's numbers are the same bits whatever
 * the number of threads, and whichever other points are run with it.
 */
public final class Simulator {
  private final Context context;

  /** Hears of progress, on the thread that started the run. Throwing from it abandons the run. */
  @FunctionalInterface
  public interface Listener<R> {
    /** The point at that position in the list is complete. Points come as they finish. */
    void pointFinished(int index, R result);

    /** One more trial is complete, out of those of all the points. */
    default void trialFinished(int finished, int total) {}
  }

  public Simulator(Context context) {
    this.context = context;
  }

  /**
   * Makes every check that {@link #simulate} would, and runs no trial.
   *
   * @return how the trials would hold their matrix
   * @throws InvalidInputException if the solver cannot take the point, or a trial cannot fit
   */
  public Storage check(SimulationPoint point) {
    return new TrialPlanner(context, point).solving().footprint().storage();
  }

  /**
   * The same checks for {@link #trace}.
   *
   * @return the solver that would be traced
   */
  public Spec checkTrace(SimulationPoint point, int iterations) {
    return new TrialPlanner(context, point).tracing(iterations).solver();
  }

  public SimulationResult simulate(SimulationPoint point) {
    return simulate(List.of(point), (index, result) -> {}).get(0);
  }

  /** Checks every point, then solves their trials. The results are in the points' order. */
  public List<SimulationResult> simulate(
      List<SimulationPoint> points, Listener<SimulationResult> listener) {
    return run(
        points, planner -> Job.of(planner.solving(), planner.point()), Batch::result, listener);
  }

  public Trace trace(SimulationPoint point, int iterations) {
    return trace(List.of(point), iterations, (index, result) -> {}).get(0);
  }

  /**
   * Follows so many iterations of each point's solver. Message passing runs its plain iteration,
   * which state evolution describes, unless the point sets {@code safeguard}; the automatic solver
   * is the best suited one that has a plain iteration.
   */
  public List<Trace> trace(List<SimulationPoint> points, int iterations, Listener<Trace> listener) {
    return run(
        points,
        planner -> Job.of(planner.tracing(iterations), planner.point()),
        Batch::trace,
        listener);
  }

  /** The checks of {@link #filter}. */
  public void checkFilter(SimulationPoint point, Checkpoints stages) {
    var unused = new TrialPlanner(context, point).filtering(stages);
  }

  /**
   * Follows a filter in place of each point's student, on the same draws. A trace has a step for
   * each stage, numbered from 1.
   */
  public List<Trace> filter(
      List<SimulationPoint> points, Checkpoints stages, Listener<Trace> listener) {
    return run(
        points,
        planner -> {
          Plan plan = planner.filtering(stages);
          double step = planner.filterStep();
          return new Job(plan, seed -> new FilterTrial(plan, stages, step, seed));
        },
        Batch::trace,
        listener);
  }

  /** A point's plan, and its trial for each seed. */
  private record Job(Plan plan, LongFunction<Runner.Task<Outcome>> trial) {
    static Job of(Plan plan, SimulationPoint point) {
      VectorMessagePassing.Precisions held =
          point
              .rateAt()
              .map(
                  at ->
                      new VectorMessagePassing.Precisions(
                          at.toSignal().precision(),
                          at.fromSignal().precision(),
                          at.toOutput().precision(),
                          at.fromOutput().precision()))
              .filter(
                  all ->
                      Range.POSITIVE.contains(all.toSignal() * all.toOutput())
                          && Double.isFinite(all.fromSignal() + all.fromOutput()))
              .orElse(null);
      return new Job(
          plan, seed -> point.bayes() ? new BayesTrial(plan, seed) : new Trial(plan, held, seed));
    }
  }

  private record Slot(int point, int trial) {}

  private <R> List<R> run(
      List<SimulationPoint> points,
      Function<TrialPlanner, Job> planning,
      Function<Batch, R> summary,
      Listener<R> listener) {
    long total = points.stream().mapToLong(SimulationPoint::trials).sum();
    if (total > SimulationPoint.MAX_TRIALS) {
      throw InvalidInputException.of(
          "A run has at most %s trials in all, not %s. Use fewer points or trials.",
          SimulationPoint.MAX_TRIALS, total);
    }
    List<Batch> batches = new ArrayList<>();
    List<Runner.Task<Outcome>> trials = new ArrayList<>();
    List<Slot> slots = new ArrayList<>();
    for (SimulationPoint point : points) {
      Job job = planning.apply(new TrialPlanner(context, point));
      for (int trial = 0; trial < point.trials(); trial++) {
        slots.add(new Slot(batches.size(), trial));
      }
      batches.add(new Batch(point, job.plan()));
      job.plan().seeds(point.seed(), point.trials()).mapToObj(job.trial()).forEach(trials::add);
    }
    Memory.require(
        batches.stream().mapToDouble(Batch::bytes).sum(),
        "Keeping every trial's measurements",
        "Use fewer trials or iterations.");
    Map<Integer, R> results = new TreeMap<>();
    AtomicInteger finished = new AtomicInteger();
    context
        .runner()
        .run(
            trials,
            context,
            (index, outcome) -> {
              Slot slot = slots.get(index);
              Batch batch = batches.get(slot.point());
              batch.add(slot.trial(), outcome);
              listener.trialFinished(finished.incrementAndGet(), trials.size());
              if (batch.isComplete()) {
                R result = summary.apply(batch);
                results.put(slot.point(), result);
                listener.pointFinished(slot.point(), result);
              }
            });
    return List.copyOf(results.values());
  }
}
