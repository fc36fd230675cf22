package org.onsager.losses;

import java.util.Optional;
import java.util.function.DoubleUnaryOperator;
import org.apache.commons.numbers.gamma.Erfc;
import org.apache.commons.numbers.gamma.Erfcx;
import org.onsager.core.function.Curvature;
import org.onsager.core.function.LabelDomain;
import org.onsager.core.function.Loss;
import org.onsager.core.function.SmoothLoss;
import org.onsager.core.plugin.SimpleProvider;
import org.onsager.core.plugin.Spec;
import org.onsager.scorer.expression.Expression;

/**
 * g = −log Φ(yz), for y = ±1. The left tail goes through erfcx(x) = e^(x²)·erfc(x), which keeps its
 * digits long after Φ has underflowed.
 */
public final class Probit extends SmoothLoss {
  private static final String NAME = "probit";
  private static final Expression MEAN = Expression.parse("normal(x)");
  private static final double ROOT_HALF = Math.sqrt(0.5);

  /** Below this margin, {@link #FRACTION_TERMS} terms give every digit. */
  private static final double FAR_MARGIN = -8;

  private static final int FRACTION_TERMS = 24;

  /** The loss of probit regression, which {@code probit} names. */
  public Probit() {
    super(LabelDomain.BINARY);
  }

  @Override
  public double value(double prediction, double label) {
    double margin = label * prediction;
    return margin < 0
        ? margin * margin / 2 - Math.log(Erfcx.value(-margin * ROOT_HALF) / 2)
        : -Math.log1p(-cumulative(-margin));
  }

  @Override
  public double first(double prediction, double label) {
    return -label * hazard(label * prediction);
  }

  @Override
  public double second(double prediction, double label) {
    double margin = label * prediction;
    double hazard = hazard(margin);
    if (margin > FAR_MARGIN) {
      return hazard * (hazard + margin);
    }
    // That sum would cancel. With x = −margin, it is Laplace's 1/(x + 2/(x + 3/(x + …))).
    double fraction = 0;
    for (int k = FRACTION_TERMS; k >= 1; k--) {
      fraction = k / (fraction - margin);
    }
    return hazard * fraction;
  }

  /** Φ(t). */
  private static double cumulative(double t) {
    return Erfc.value(-t * ROOT_HALF) / 2;
  }

  /** φ(t)/Φ(t). */
  private static double hazard(double t) {
    return Math.sqrt(2 / Math.PI) / Erfcx.value(-t * ROOT_HALF);
  }

  @Override
  public Curvature curvature() {
    return new Curvature(0, 1);
  }

  @Override
  public Optional<DoubleUnaryOperator> inverseLink() {
    return Optional.of(MEAN);
  }

  @Override
  public Optional<DoubleUnaryOperator> varianceFunction() {
    return Optional.of(Expression.BERNOULLI);
  }

  @Override
  public Optional<DoubleUnaryOperator> information() {
    return Optional.of(prediction -> hazard(prediction) * hazard(-prediction));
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

  /** Registers {@code probit}. */
  public static final class Factory extends SimpleProvider<Loss> {
    /** Called by the service loader. */
    public Factory() {
      super(Loss.KIND, NAME, "Probit regression, with probabilities", Probit::new);
    }
  }
}
