package org.onsager.app.simulation;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.onsager.core.teacher.Observable;

/**
 * What the trials of one point gave.
 *
 * @param steps the optimum alone, or each iterate or stage of a trace. They end early once every
 *     trial has failed. A trial that has converged keeps its last iterate.
 * @param failures the trials that gave no answer, diverged or could not go on, in order
 */
public record SimulationResult(int trials, List<Step> steps, List<Failure> failures) {
  /**
   * The means over the trials that had not failed by then.
   *
   * @param estimates without any observable that is not defined in one of those trials
   */
  public record Step(int trials, Map<String, Estimate> estimates) {
    public static final Step NONE = new Step(0, Map.of());

    public Optional<Estimate> find(Observable observable) {
      return Optional.ofNullable(estimates.get(observable.toString()));
    }
  }

  /**
   * A trial that has no answer.
   *
   * @param trial counted from 1
   * @param reason a sentence for the user
   */
  public record Failure(int trial, String reason) {}

  static SimulationResult of(List<Outcome> outcomes, Plan plan) {
    List<Step> steps =
        IntStream.range(0, Math.max(1, plan.tracedIterations()))
            .mapToObj(index -> step(outcomes, index))
            .filter(step -> step.trials() > 0)
            .toList();
    List<Failure> failures =
        IntStream.range(0, outcomes.size())
            .mapToObj(k -> new Failure(k + 1, outcomes.get(k).failure()))
            .filter(failure -> !failure.reason().isEmpty())
            .toList();
    return new SimulationResult(outcomes.size(), steps, failures);
  }

  private static Step step(List<Outcome> outcomes, int index) {
    List<Measurement> running =
        outcomes.stream()
            .map(Outcome::measurements)
            .filter(measurements -> measurements.size() > index)
            .map(measurements -> measurements.get(index))
            .toList();
    return new Step(running.size(), Estimate.ofEach(running));
  }

  /** The step at this index, which has no trials if none got that far. */
  public Step step(int index) {
    return index < steps.size() ? steps.get(index) : Step.NONE;
  }

  /** How many trials found no optimum, and why the first did not; empty if all did. */
  public String note() {
    return failures(
        "gave no answer" + (steps.isEmpty() ? "" : ", and the means are over the rest"));
  }

  /** The same for a trace. */
  public String traceNote() {
    return failures("broke off, and each mean is over those still running");
  }

  private String failures(String what) {
    if (failures.isEmpty()) {
      return "";
    }
    Failure first = failures.get(0);
    return String.format(
        Locale.ROOT,
        "%d of %d trials %s. Trial %d: %s",
        failures.size(),
        trials,
        what,
        first.trial(),
        first.reason());
  }
}
