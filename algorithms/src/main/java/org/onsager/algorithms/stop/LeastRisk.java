package org.onsager.algorithms.stop;

import java.util.Optional;
import java.util.function.Supplier;
import org.onsager.core.InvalidInputException;
import org.onsager.core.filter.StoppingRule;
import org.onsager.core.filter.Training;
import org.onsager.core.validation.Risk;

/** Follows an estimate of the risk until it has clearly passed its minimum, or levelled off. */
final class LeastRisk {
  /** A smaller relative gain than this does not prolong the search. */
  private static final double WORTHWHILE = 1e-4;

  /** After the last such gain, the search goes on for this many stages and this fall in λ. */
  private static final int PATIENCE = 12;

  private static final double FALL = 4;

  /**
   * A narrow model goes on while its training error falls by more than this share: a signal in the
   * difference of two close columns comes late, however long the risk has been rising.
   */
  private static final double CONVERGED = 1e-6;

  private LeastRisk() {}

  /** The estimate of the risk stands in the place of the held-out error. */
  static StoppingRule.Stop of(Training training, Supplier<Training.Errors> errors) {
    Training.Errors first = errors.get();
    Risk least = first.heldOut().orElseThrow();
    double fitted = first.training().badness();
    double start = least.badness();
    int best = 0;
    double mark = start;
    int marked = 0;
    int active = 0;
    // A lucky stage of a stochastic filter is no progress, and would prolong the search for ever.
    double jitter = training.jitter();
    for (int stage = 1; stage <= training.lastStage(); stage++) {
      Training.Errors now = errors.get();
      Risk risk = now.heldOut().orElseThrow();
      if (risk.badness() < least.badness()) {
        least = risk;
        best = stage;
      }
      // Measured against the whole gain too, for a loss with a large constant or an error that
      // vanishes.
      double gain = start - mark;
      double worthwhile = WORTHWHILE * Math.max(Math.min(Math.abs(mark), gain), 1e-6 * gain);
      if (risk.badness() < mark - Math.max(worthwhile, jitter * Math.abs(mark))) {
        mark = risk.badness();
        marked = stage;
      }
      if (marked == stage
          || (training.isNarrow()
              && fitted - now.training().badness()
                  > Math.max(
                      CONVERGED * (first.training().badness() - fitted),
                      jitter * Math.abs(fitted)))) {
        fitted = Math.min(fitted, now.training().badness());
        active = stage;
      }
      if (stage >= active + PATIENCE && training.lambda(stage) * FALL <= training.lambda(active)) {
        return new StoppingRule.Stop(best, true, Optional.of(least), "");
      }
    }
    return new StoppingRule.Stop(best, marked < 0.9 * training.lastStage(), Optional.of(least), "");
  }

  static void requireLeastSquares(Training training, StoppingRule rule) {
    if (!training.isLeastSquares()) {
      throw InvalidInputException.of(
          "The stopping rule '%s' works on the mean squared error of a squared loss. Use holdout or"
              + " cv.",
          rule.spec().name());
    }
  }
}
