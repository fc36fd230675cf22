package org.onsager.algorithms.stop;

import org.onsager.core.filter.StoppingRule;
import org.onsager.core.filter.Training;
import org.onsager.core.plugin.Parameter;
import org.onsager.core.plugin.Range;
import org.onsager.core.plugin.SimpleProvider;
import org.onsager.core.plugin.Spec;
import org.onsager.core.validation.Resampling;

/** Stops where the K-fold cross-validated error is least. */
public final class CrossValidatedStop implements StoppingRule {
  private static final String NAME = "cv";
  private static final Parameter<Integer> FOLDS =
      Parameter.integer("folds", "the number of folds", Range.atLeast(2)).withDefault(10);

  private final int folds;

  /** Takes the number of folds, 2 or more. */
  public CrossValidatedStop(int folds) {
    this.folds = FOLDS.check(folds);
  }

  @Override
  public Stop choose(Training training) {
    return LeastRisk.of(training, training.validate(new Resampling.Folds(folds)));
  }

  @Override
  public Spec spec() {
    return Spec.of(NAME).with(FOLDS, folds);
  }

  /** Registers {@code cv}. */
  public static final class Factory extends SimpleProvider<StoppingRule> {
    /** Called by the service loader. */
    public Factory() {
      super(
          StoppingRule.KIND,
          NAME,
          "The least K-fold cross-validated error",
          (parameters, context) -> new CrossValidatedStop(parameters.get(FOLDS)),
          FOLDS);
    }
  }
}
