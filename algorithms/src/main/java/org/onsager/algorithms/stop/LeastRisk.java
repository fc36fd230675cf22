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

  private LeastRisk() {}

  static StoppingRule.Stop heldOut(Training training, Supplier<Training.Errors> errors) {
    return of(training, () -> errors.get().heldOut().orElseThrow());
  }

  static StoppingRule.Stop of(Training training, Supplier<Risk> risks) {
    Risk least = risks.get();
    double start = least.badness();
    int best = 0;
    double mark = start;
    int marked = 0;
    for (int stage = 1; stage <= training.lastStage(); stage++) {
      Risk risk = risks.get();
      if (risk.badness() < least.badness()) {
        least = risk;
        best = stage;
      }
      // Measured against the whole gain too, for a loss with a large constant or an error that
      // vanishes.
      double gain = start - mark;
      if (risk.badness()
          < mark - WORTHWHILE * Math.max(Math.min(Math.abs(mark), gain), 1e-6 * gain)) {
        mark = risk.badness();
        marked = stage;
      }
      if (stage >= marked + PATIENCE && training.lambda(stage) * FALL <= training.lambda(marked)) {
        return new StoppingRule.Stop(best, true, Optional.of(least), "");
      }
    }
    return new StoppingRule.Stop(best, marked < 0.9 * training.lastStage(), Optional.of(least), "");
  }

  static void requireLeastSquares(Training training, StoppingRule rule) {
    if (!training.isLeastSquares()) {
      throw new InvalidInputException(
          "The stopping rule '"
              + rule.spec().name()
              + "' works on the mean squared error of a squared loss. Use holdout or cv.");
    }
  }
}
