package org.onsager.algorithms.tune;

import java.util.function.Supplier;
import org.onsager.core.plugin.SimpleProvider;
import org.onsager.core.plugin.Spec;
import org.onsager.core.validation.LambdaPath;
import org.onsager.core.validation.Tuner;

/**
 * Approximate leave-one-out from the single path: one Newton step stands for each refit. It is
 * exact for ridge least squares. A few rows whose step is in doubt are truly refitted.
 */
public final class LeaveOneOut implements Tuner {
  private static final String NAME = "alo";

  /** The tuner that needs no refit. */
  public LeaveOneOut() {}

  @Override
  public Supplier<Assessment> open(LambdaPath path) {
    OneStepRisks.require(path, this);
    OneStepRisks risks = new OneStepRisks(path, this);
    return () -> {
      Assessment assessment = risks.assess();
      return risks
          .doubt()
          .map(
              doubt ->
                  new Assessment(
                      this,
                      assessment.risks(),
                      "Leave-one-out is unreliable here, because " + doubt + ". Prefer cv."))
          .orElse(assessment);
    };
  }

  @Override
  public Spec spec() {
    return Spec.of(NAME);
  }

  /** Registers {@code alo}. */
  public static final class Factory extends SimpleProvider<Tuner> {
    /** Called by the service loader. */
    public Factory() {
      super(Tuner.KIND, NAME, "Approximate leave-one-out, from the single path", LeaveOneOut::new);
    }
  }
}
