package org.onsager.app.simulation;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.onsager.core.NoAnswerException;
import org.onsager.core.plugin.Spec;
import org.onsager.core.teacher.Observable;

/**
 * What the trials of one point gave.
 *
 * @param estimates means over the trials that converged; an observable is absent if none did, or if
 *     it is not defined in one of them
 * @param failures the other trials, in order
 * @param storage how the matrix was held; never automatic
 * @param solvers those that did the work
 */
public record SimulationResult(
    SimulationPoint point,
    Map<String, Estimate> estimates,
    List<Failure> failures,
    Storage storage,
    List<Spec> solvers) {
  /**
   * A trial that has no answer.
   *
   * @param trial counted from 1
   * @param reason a sentence for the user
   */
  public record Failure(int trial, String reason) {}

  public int convergedTrials() {
    return point.trials() - failures.size();
  }

  /** Whether every trial converged. */
  public boolean converged() {
    return failures.isEmpty();
  }

  /** How many trials failed, and why the first did; empty if none. */
  public String note() {
    return converged()
        ? ""
        : failures.size()
            + " of "
            + point.trials()
            + " trials gave no answer"
            + (convergedTrials() > 0 ? ", and the means are over the rest" : "")
            + ". Trial "
            + failures.get(0).trial()
            + ": "
            + failures.get(0).reason();
  }

  public Optional<Estimate> find(Observable observable) {
    return Optional.ofNullable(estimates.get(observable.toString()));
  }

  /**
   * One mean over all the trials.
   *
   * @throws NoAnswerException if a trial failed, or the observable is not defined
   */
  public Estimate get(Observable observable) {
    if (!converged()) {
      throw new NoAnswerException(note());
    }
    return find(observable)
        .orElseThrow(() -> NoAnswerException.of("The %s is not defined here.", observable));
  }
}
