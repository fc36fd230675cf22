package org.onsager.algorithms.stop;

import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import org.onsager.core.InvalidInputException;
import org.onsager.core.filter.Regime;
import org.onsager.core.filter.SpectralFilter;
import org.onsager.core.filter.StoppingRule;
import org.onsager.core.filter.Training;
import org.onsager.core.plugin.Parameter;
import org.onsager.core.plugin.Range;
import org.onsager.core.plugin.SimpleProvider;
import org.onsager.core.plugin.Spec;

/**
 * Stops at the time that a {@link Regime}'s bound suggests, from the number of rows alone. The
 * bounds hold only up to constants, so this is a rule of thumb.
 */
public final class APriori implements StoppingRule {
  private static final String NAME = "a-priori";
  private static final Parameter<String> REGIME =
      Parameter.choice("regime", "the class of problems", List.of("basic", "easy", "hard"))
          .withDefault("basic");
  private static final Parameter<Double> SMOOTHNESS =
      Parameter.number("smoothness", "s, for the easy regime", Range.NON_NEGATIVE);
  private static final Parameter<Double> EXPONENT =
      Parameter.number(
          "exponent", "a in the time n^a, for the hard regime; by default 1", Range.open(0, 2));

  private final String regime;
  private final Optional<Double> smoothness;
  private final Optional<Double> exponent;

  /** For the basic regime, which assumes only that the best weights exist. */
  public static APriori basic() {
    return new APriori("basic", Optional.empty(), Optional.empty());
  }

  /** For the easy regime with smoothness s. */
  public static APriori easy(double smoothness) {
    return new APriori("easy", Optional.of(smoothness), Optional.empty());
  }

  /** For the hard regime, stopping at the time nᵃ for this exponent a. */
  public static APriori hard(double exponent) {
    return new APriori("hard", Optional.empty(), Optional.of(exponent));
  }

  private APriori(String regime, Optional<Double> smoothness, Optional<Double> exponent) {
    this.regime = REGIME.check(regime);
    this.smoothness = smoothness.map(SMOOTHNESS::check);
    this.exponent = exponent.map(EXPONENT::check);
    if (smoothness.isPresent() != regime.equals("easy")
        || (exponent.isPresent() && !regime.equals("hard"))) {
      throw new InvalidInputException(
          "Write regime=basic alone, regime=easy with a smoothness, or regime=hard with an optional"
              + " exponent.");
    }
  }

  @Override
  public Stop choose(Training training) {
    double time = regime(training.filter()).stoppingTime(training.rows());
    OptionalInt stage =
        IntStream.rangeClosed(1, training.lastStage())
            .filter(t -> training.lambda(t) * time <= 1 + 1e-12)
            .findFirst();
    return new Stop(
        stage.orElse(training.lastStage()),
        stage.isPresent(),
        Optional.empty(),
        "The bound behind this stopping time holds only up to constants.");
  }

  private Regime regime(SpectralFilter filter) {
    return regime.equals("hard")
        ? new Regime.Hard(exponent.orElse(1.0))
        : new Regime.Smooth(smoothness.orElse(0.0))
            .cappedBy(filter.qualification().orElse(Double.POSITIVE_INFINITY));
  }

  @Override
  public Spec spec() {
    Spec spec = Spec.of(NAME).with(REGIME, regime);
    return smoothness
        .map(value -> spec.with(SMOOTHNESS, value))
        .or(() -> exponent.map(value -> spec.with(EXPONENT, value)))
        .orElse(spec);
  }

  /** Registers {@code a-priori}. */
  public static final class Factory extends SimpleProvider<StoppingRule> {
    /** Called by the service loader. */
    public Factory() {
      super(
          StoppingRule.KIND,
          NAME,
          "The stopping time of a risk bound, from the number of rows alone",
          (parameters, context) ->
              new APriori(
                  parameters.get(REGIME), parameters.find(SMOOTHNESS), parameters.find(EXPONENT)),
          REGIME,
          SMOOTHNESS,
          EXPONENT);
    }
  }
}
