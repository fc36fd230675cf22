package org.onsager.losses;

import java.util.Optional;
import java.util.function.DoubleBinaryOperator;
import java.util.function.DoubleUnaryOperator;
import org.onsager.core.function.LabelDomain;
import org.onsager.core.function.Loss;
import org.onsager.core.plugin.SimpleProvider;
import org.onsager.core.plugin.Spec;
import org.onsager.scorer.expression.Expression;

/** g = y·e^(−z) + z, for y &gt; 0: the gamma log-likelihood with a log link. */
public final class Gamma extends LogLinkLoss {
  private static final String NAME = "gamma";

  /** The loss for amounts whose spread is in proportion to their mean. */
  public Gamma() {
    super(LabelDomain.POSITIVE);
  }

  @Override
  public double value(double prediction, double label) {
    return second(prediction, label) + prediction;
  }

  @Override
  public double first(double prediction, double label) {
    return 1 - second(prediction, label);
  }

  @Override
  public double second(double prediction, double label) {
    return label * Math.exp(-prediction);
  }

  @Override
  public Optional<DoubleBinaryOperator> conjugate() {
    return Optional.of((dual, label) -> Entropy.of(1 - dual) - (1 - dual) * (1 + Math.log(label)));
  }

  @Override
  public Optional<DoubleUnaryOperator> varianceFunction() {
    return Optional.of(Expression.parse("x * x"));
  }

  @Override
  public Optional<DoubleUnaryOperator> information() {
    return Optional.of(prediction -> 1);
  }

  @Override
  public double leastValue(double label) {
    return 1 + Math.log(label);
  }

  @Override
  public int escapeDirection(double label) {
    return 0;
  }

  @Override
  public Spec spec() {
    return Spec.of(NAME);
  }

  /** Registers {@code gamma}. */
  public static final class Factory extends SimpleProvider<Loss> {
    /** Called by the service loader. */
    public Factory() {
      super(Loss.KIND, NAME, "Gamma regression for positive amounts, with a log link", Gamma::new);
    }
  }
}
