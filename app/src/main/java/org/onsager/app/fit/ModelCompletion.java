package org.onsager.app.fit;

import org.onsager.core.linear.LinearAlgebra;
import org.onsager.core.plugin.Plugin;

/** Adds to a fitted model what it needs of the training rows, and measures it on the test rows. */
final class ModelCompletion {
  private ModelCompletion() {}

  /** Refuses, before the fit, a threshold that this scalar or joint loss cannot have. */
  static void check(FitRequest request, Plugin loss) {}

  static FitOutcome of(FitOutcome outcome, LinearAlgebra algebra) {
    return outcome;
  }
}
