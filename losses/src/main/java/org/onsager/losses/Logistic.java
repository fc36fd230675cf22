package org.onsager.losses;

import java.util.Optional;
import java.util.function.DoubleBinaryOperator;
import java.util.function.DoubleUnaryOperator;
import org.onsager.core.function.Curvature;
import org.onsager.core.function.LabelDomain;
import org.onsager.core.function.Loss;
import org.onsager.core.function.SmoothLoss;
import org.onsager.core.plugin.SimpleProvider;
import org.onsager.core.plugin.Spec;
import org.onsager.scorer.expression.Expression;

/** g = log(1 + e^(−yz)), for y = ±1. Only e^(−|z|) is ever formed, so nothing overflows. */
public final class Logistic extends SmoothLoss {
  private static final String NAME = "logistic";

  /** The loss of logistic regression, which {@code logistic} names. */
  public Logistic() {
    super(LabelDomain.BINARY);
  }

  @Override
  public double value(double prediction, double label) {
    return Math.max(0, -label * prediction) + Sigmoid.log1p(Math.exp(-Math.abs(prediction)));
  }

  @Override
  public double first(double prediction, double label) {
    return -label * Sigmoid.of(-label * prediction);
  }

  @Override
  public double second(double prediction, double label) {
    return Sigmoid.slope(prediction);
  }

  @Override
  public void both(double[] predictions, double[] labels, double[] first, double[] second) {
    for (int i = 0; i < predictions.length; i++) {
      double tail = Math.exp(-Math.abs(predictions[i]));
      first[i] = -labels[i] * (labels[i] * predictions[i] > 0 ? tail : 1) / (1 + tail);
      second[i] = tail / ((1 + tail) * (1 + tail));
    }
  }

  @Override
  public Curvature curvature() {
    return new Curvature(0, 0.25);
  }

  @Override
  public Optional<DoubleUnaryOperator> inverseLink() {
    return Optional.of(Expression.LOGISTIC);
  }

  @Override
  public Optional<DoubleBinaryOperator> conjugate() {
    return Optional.of((dual, label) -> Entropy.of(-label * dual) + Entropy.of(1 + label * dual));
  }

  @Override
  public Optional<DoubleUnaryOperator> varianceFunction() {
    return Optional.of(Expression.BERNOULLI);
  }

  @Override
  public boolean hasUnitDispersion() {
    return true;
  }

  @Override
  public double leastValue(double label) {
    return 0;
  }

  @Override
  public int escapeDirection(double label) {
    return (int) label;
  }

  @Override
  public Spec spec() {
    return Spec.of(NAME);
  }

  /** Registers {@code logistic}. */
  public static final class Factory extends SimpleProvider<Loss> {
    /** Called by the service loader. */
    public Factory() {
      super(Loss.KIND, NAME, "Logistic regression, with probabilities", Logistic::new);
    }
  }
}
