package org.onsager.algorithms.stop;

import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.Supplier;
import org.onsager.core.filter.StoppingRule;
import org.onsager.core.filter.Training;
import org.onsager.core.function.Metric;
import org.onsager.core.plugin.SimpleProvider;
import org.onsager.core.plugin.Spec;
import org.onsager.core.validation.Risk;

/** Stops where generalised cross-validation, mean squared residual/(1 − df/n)², is least. */
public final class GcvStop implements StoppingRule {
  private static final String NAME = "gcv";

  /** Nearer than this to interpolation, the score is a ratio of two vanishing numbers. */
  private static final double MIN_LEFT = 0.01;

  /** The rule, which is for the squared loss only. */
  public GcvStop() {}

  @Override
  public Stop choose(Training training) {
    LeastRisk.requireLeastSquares(training, this);
    Supplier<Double> freedom = training.degreesOfFreedom();
    Supplier<Training.Errors> errors = training.onAllRows();
    return LeastRisk.of(
        training,
        () -> {
          double left = 1 - freedom.get() / training.rows();
          Risk residual = errors.get().training();
          double score =
              left < MIN_LEFT ? Double.POSITIVE_INFINITY : residual.value() / (left * left);
          return new Training.Errors(
              residual, Optional.of(new Risk(Metric.MSE, score, OptionalDouble.empty())));
        });
  }

  @Override
  public Spec spec() {
    return Spec.of(NAME);
  }

  /** Registers {@code gcv}. */
  public static final class Factory extends SimpleProvider<StoppingRule> {
    /** Called by the service loader. */
    public Factory() {
      super(
          StoppingRule.KIND,
          NAME,
          "The least generalised cross-validation score; needs all eigenvalues",
          GcvStop::new);
    }
  }
}
