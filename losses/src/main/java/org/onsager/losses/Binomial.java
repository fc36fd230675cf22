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

/**
 * g = log(1 + e^z) − yz, for a share of successes 0 ≤ y ≤ 1. A row's weight is its number of
 * trials.
 */
public final class Binomial extends SmoothLoss {
  private static final String NAME = "binomial";

  /** The loss for shares with a logit link, which {@code binomial} names. */
  public Binomial() {
    super(LabelDomain.PROPORTION);
  }

  @Override
  public double value(double prediction, double label) {
    return Sigmoid.softplus(prediction, 1 - label, label);
  }

  @Override
  public double first(double prediction, double label) {
    return Sigmoid.softplusSlope(prediction, 1 - label, label);
  }

  @Override
  public double second(double prediction, double label) {
    return Sigmoid.slope(prediction);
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
    return Optional.of((dual, label) -> Entropy.of(label + dual) + Entropy.of(1 - label - dual));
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
  public double bestPrediction(double label) {
    return Math.log(label) - Math.log1p(-label);
  }

  @Override
  public double leastValue(double label) {
    return -Entropy.of(label) - Entropy.of(1 - label);
  }

  @Override
  public int escapeDirection(double label) {
    return label == 0 ? -1 : label == 1 ? 1 : 0;
  }

  @Override
  public int recessionDirection(double label) {
    return escapeDirection(label);
  }

  @Override
  public Spec spec() {
    return Spec.of(NAME);
  }

  /** Registers {@code binomial}. */
  public static final class Factory extends SimpleProvider<Loss> {
    /** Called by the service loader. */
    public Factory() {
      super(
          Loss.KIND,
          NAME,
          "Logistic regression for shares, with the trials as weights",
          Binomial::new);
    }
  }
}
