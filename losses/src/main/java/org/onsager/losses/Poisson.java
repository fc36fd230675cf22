package org.onsager.losses;

import java.util.Optional;
import java.util.function.DoubleBinaryOperator;
import java.util.function.DoubleUnaryOperator;
import org.onsager.core.function.LabelDomain;
import org.onsager.core.function.Loss;
import org.onsager.core.plugin.SimpleProvider;
import org.onsager.core.plugin.Spec;
import org.onsager.scorer.expression.Expression;

/** g = e^z − yz, for y ≥ 0: the Poisson log-likelihood without its constant. */
public final class Poisson extends LogLinkLoss {
  private static final String NAME = "poisson";

  /** The loss for counts with a log link, which {@code poisson} names. */
  public Poisson() {
    super(LabelDomain.NON_NEGATIVE);
  }

  @Override
  public double value(double prediction, double label) {
    return Math.exp(prediction) - label * prediction;
  }

  @Override
  public double first(double prediction, double label) {
    return Math.exp(prediction) - label;
  }

  @Override
  public double second(double prediction, double label) {
    return Math.exp(prediction);
  }

  @Override
  public void both(double[] predictions, double[] labels, double[] first, double[] second) {
    for (int i = 0; i < predictions.length; i++) {
      second[i] = Math.exp(predictions[i]);
      first[i] = second[i] - labels[i];
    }
  }

  @Override
  public Optional<DoubleBinaryOperator> conjugate() {
    return Optional.of((dual, label) -> Entropy.of(dual + label) - (dual + label));
  }

  @Override
  public Optional<DoubleUnaryOperator> varianceFunction() {
    return Optional.of(Expression.X);
  }

  @Override
  public boolean hasUnitDispersion() {
    return true;
  }

  @Override
  public double leastValue(double label) {
    return label - Entropy.of(label);
  }

  @Override
  public Spec spec() {
    return Spec.of(NAME);
  }

  /** Registers {@code poisson}. */
  public static final class Factory extends SimpleProvider<Loss> {
    /** Called by the service loader. */
    public Factory() {
      super(Loss.KIND, NAME, "Poisson regression for counts, with a log link", Poisson::new);
    }
  }
}
