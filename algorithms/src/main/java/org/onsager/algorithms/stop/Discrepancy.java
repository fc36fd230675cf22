package org.onsager.algorithms.stop;

import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.onsager.core.NoAnswerException;
import org.onsager.core.Numbers;
import org.onsager.core.filter.StoppingRule;
import org.onsager.core.filter.Training;
import org.onsager.core.plugin.Parameter;
import org.onsager.core.plugin.Range;
import org.onsager.core.plugin.SimpleProvider;
import org.onsager.core.plugin.Spec;
import org.onsager.core.validation.Resampling;

/**
 * Stops when the mean squared residual first falls to the noise variance. If that is not given, it
 * is estimated where five-fold error is least, as the geometric mean of that error and the training
 * error: the one is as much too high as the other is too low.
 */
public final class Discrepancy implements StoppingRule {
  private static final String NAME = "discrepancy";
  private static final Parameter<Double> VARIANCE =
      Parameter.number(
          "variance", "the noise variance; by default it is estimated", Range.POSITIVE);
  private static final int FOLDS = 5;

  private final Optional<Double> variance;

  /** With the noise variance estimated from the data. */
  public Discrepancy() {
    this(Optional.empty());
  }

  /** Takes a known noise variance, in the squared units of the labels. */
  public Discrepancy(double variance) {
    this(Optional.of(variance));
  }

  private Discrepancy(Optional<Double> variance) {
    this.variance = variance.map(VARIANCE::check);
  }

  @Override
  public Stop choose(Training training) {
    LeastRisk.requireLeastSquares(training, this);
    double noise = variance.orElseGet(() -> estimate(training));
    String level =
        "the noise variance, "
            + (variance.isEmpty() ? "estimated as " : "")
            + Numbers.rounded(noise, 4);
    Supplier<Training.Errors> errors = training.onAllRows();
    double residual = Double.NaN;
    for (int stage = 0; stage <= training.lastStage(); stage++) {
      residual = errors.get().training().value();
      if (residual <= noise) {
        return new Stop(stage, true, Optional.empty(), "Stopped at " + level + ".");
      }
    }
    throw NoAnswerException.of(
        "The mean squared residual fell only to %s, and never to %s. Give a larger variance, or use"
            + " another stopping rule.",
        Numbers.rounded(residual, 4), level);
  }

  private static double estimate(Training training) {
    Stop best =
        LeastRisk.of(
            training,
            training.validate(new Resampling.Folds(Math.min(FOLDS, Math.max(2, training.rows())))));
    Supplier<Training.Errors> errors = training.onAllRows();
    double fitted =
        Stream.generate(errors).skip(best.stage()).findFirst().orElseThrow().training().value();
    return Math.max(fitted, Math.sqrt(fitted * best.risk().orElseThrow().value()));
  }

  @Override
  public Spec spec() {
    return variance.map(value -> Spec.of(NAME).with(VARIANCE, value)).orElse(Spec.of(NAME));
  }

  /** Registers {@code discrepancy}. */
  public static final class Factory extends SimpleProvider<StoppingRule> {
    /** Called by the service loader. */
    public Factory() {
      super(
          StoppingRule.KIND,
          NAME,
          "When the training error first falls to the noise variance",
          (parameters, context) -> new Discrepancy(parameters.find(VARIANCE)),
          VARIANCE);
    }
  }
}
