package org.onsager.losses;

import java.util.Optional;
import java.util.function.DoubleUnaryOperator;
import org.onsager.core.function.LabelDomain;
import org.onsager.core.function.Loss;
import org.onsager.core.plugin.Parameter;
import org.onsager.core.plugin.Range;
import org.onsager.core.plugin.SimpleProvider;
import org.onsager.core.plugin.Spec;
import org.onsager.scorer.expression.Expression;

/**
 * g = e^((2−p)z)/(2 − p) + y·e^((1−p)z)/(p − 1), for y ≥ 0: the compound Poisson–gamma
 * log-likelihood with a log link; p is {@code power}.
 */
public final class Tweedie extends LogLinkLoss {
  private static final String NAME = "tweedie";
  private static final Parameter<Double> POWER =
      Parameter.number("power", "the power of the mean in the variance", Range.open(1, 2))
          .withDefault(1.5);

  private final double power;

  /** Takes p in (1, 2), whose ends are {@link Poisson} and {@link Gamma}. */
  public Tweedie(double power) {
    super(LabelDomain.NON_NEGATIVE);
    this.power = POWER.check(power);
  }

  @Override
  public double value(double prediction, double label) {
    return rising(prediction) / (2 - power) + falling(prediction, label) / (power - 1);
  }

  @Override
  public double first(double prediction, double label) {
    return rising(prediction) - falling(prediction, label);
  }

  @Override
  public double second(double prediction, double label) {
    return (2 - power) * rising(prediction) + (power - 1) * falling(prediction, label);
  }

  private double rising(double prediction) {
    return Math.exp((2 - power) * prediction);
  }

  /** A label of 0 must not meet an exponential that has overflowed. */
  private double falling(double prediction, double label) {
    return label == 0 ? 0 : label * Math.exp((1 - power) * prediction);
  }

  @Override
  public Optional<DoubleUnaryOperator> varianceFunction() {
    return Optional.of(Expression.parse("pow(x, " + power + ")"));
  }

  @Override
  public Optional<DoubleUnaryOperator> information() {
    return Optional.of(this::rising);
  }

  @Override
  public double leastValue(double label) {
    return Math.pow(label, 2 - power) / ((2 - power) * (power - 1));
  }

  @Override
  public Spec spec() {
    return Spec.of(NAME).with(POWER, power);
  }

  /** Registers {@code tweedie}. */
  public static final class Factory extends SimpleProvider<Loss> {
    /** Called by the service loader. */
    public Factory() {
      super(
          Loss.KIND,
          NAME,
          "Tweedie regression for amounts that may be zero, with a log link",
          (parameters, context) -> new Tweedie(parameters.get(POWER)),
          POWER);
    }
  }
}
