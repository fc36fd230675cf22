package org.onsager.algorithms.stop;

import org.onsager.core.filter.StoppingRule;
import org.onsager.core.filter.Training;
import org.onsager.core.plugin.Parameter;
import org.onsager.core.plugin.Range;
import org.onsager.core.plugin.SimpleProvider;
import org.onsager.core.plugin.Spec;
import org.onsager.core.validation.Resampling;

/** Stops where the error on held-out rows is least. */
public final class Holdout implements StoppingRule {
  private static final String NAME = "holdout";
  private static final Parameter<Double> SHARE =
      Parameter.number("share", "the share of rows to hold out", Range.open(0, 1)).withDefault(0.2);

  private final double share;

  /** Takes the share of rows to hold out, in (0, 1). */
  public Holdout(double share) {
    this.share = SHARE.check(share);
  }

  @Override
  public Stop choose(Training training) {
    return LeastRisk.of(training, training.validate(new Resampling.Holdout(share)));
  }

  @Override
  public Spec spec() {
    return Spec.of(NAME).with(SHARE, share);
  }

  /** Registers {@code holdout}. */
  public static final class Factory extends SimpleProvider<StoppingRule> {
    /** Called by the service loader. */
    public Factory() {
      super(
          StoppingRule.KIND,
          NAME,
          "The least error on held-out rows",
          (parameters, context) -> new Holdout(parameters.get(SHARE)),
          SHARE);
    }
  }
}
