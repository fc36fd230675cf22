package com.example.plugin;

import java.util.Optional;
import java.util.function.DoubleUnaryOperator;
import org.onsager.core.function.LabelDomain;
import org.onsager.core.function.Loss;
import org.onsager.core.function.SmoothLoss;
import org.onsager.core.plugin.Context;
import org.onsager.core.plugin.Parameters;
import org.onsager.core.plugin.Provider;
import org.onsager.core.plugin.Spec;
import org.onsager.scorer.expression.Expression;

/** g = e^(−yz), for y = ±1: the loss of AdaBoost. The prediction is half the log-odds of +1. */
public final class Exponential extends SmoothLoss {
  public Exponential() {
    super(LabelDomain.BINARY);
  }

  @Override
  public double value(double prediction, double label) {
    return Math.exp(-label * prediction);
  }

  @Override
  public double first(double prediction, double label) {
    return -label * value(prediction, label);
  }

  @Override
  public double second(double prediction, double label) {
    return value(prediction, label);
  }

  @Override
  public Optional<DoubleUnaryOperator> inverseLink() {
    return Optional.of(Expression.parse("logistic(2 * x)"));
  }

  @Override
  public Spec spec() {
    return Spec.of("exponential");
  }

  /** Registers {@code exponential}. */
  public static final class Factory extends Provider<Loss> {
    public Factory() {
      super(Loss.KIND, "exponential", "The loss of AdaBoost, with probabilities");
    }

    @Override
    public Loss create(Parameters parameters, Context context) {
      return new Exponential();
    }
  }
}
