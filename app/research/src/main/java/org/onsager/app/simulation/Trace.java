package org.onsager.app.simulation;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.onsager.core.plugin.Spec;
import org.onsager.core.teacher.Observable;

/**
 * A solver's iterates, averaged over trials.
 *
 * @param solver the one that was traced
 * @param steps from iteration 1; they end early once every trial has failed. A trial that has
 *     converged keeps its last iterate.
 * @param failures the trials that diverged before the last iteration, or could not go on
 */
public record Trace(
    SimulationPoint point, Spec solver, List<Step> steps, List<SimulationResult.Failure> failures) {
  /**
   * The estimates after one iteration.
   *
   * @param trials how many had not failed by then; the means are over those
   */
  public record Step(int iteration, int trials, Map<String, Estimate> estimates) {
    public Optional<Estimate> find(Observable observable) {
      return Optional.ofNullable(estimates.get(observable.toString()));
    }
  }
}
