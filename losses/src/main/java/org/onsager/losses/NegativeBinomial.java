package org.onsager.losses;

import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.DoubleBinaryOperator;
import java.util.function.DoubleUnaryOperator;
import org.onsager.core.function.LabelDomain;
import org.onsager.core.function.Loss;
import org.onsager.core.function.Nuisance;
import org.onsager.core.plugin.Context;
import org.onsager.core.plugin.Parameter;
import org.onsager.core.plugin.Range;
import org.onsager.core.plugin.SimpleProvider;
import org.onsager.core.plugin.Spec;
import org.onsager.scorer.expression.Expression;

/**
 * g = (y + θ)·log(θ + e^z) − yz, for y ≥ 0: counts with the variance μ + μ²/θ; θ is {@code size}.
 * With t = z − log θ, that is θ·log θ + θ·log(1 + e^t) + y·log(1 + e^(−t)), which cannot overflow.
 */
public final class NegativeBinomial extends LogLinkLoss {
  /** Beyond this, the constant θ·log θ leaves g too few digits to compare two fits. */
  static final double MAX_SIZE = 1e9;

  private static final String NAME = "negative-binomial";
  private static final Parameter<OptionalDouble> SIZE =
      Parameter.numberOrAuto(
              "size",
              "theta, in the variance mean + mean^2/theta",
              new Range(0, false, MAX_SIZE, true))
          .withDefault(OptionalDouble.empty());

  /** Empty if it is to be estimated. */
  private final OptionalDouble size;

  private final double theta;
  private final double logTheta;

  /** Leaves θ for a fit to estimate, by maximum likelihood. */
  public NegativeBinomial() {
    this(OptionalDouble.empty());
  }

  /** Takes θ &gt; 0. As it grows, the fit tends to that of {@link Poisson}. */
  public NegativeBinomial(double size) {
    this(OptionalDouble.of(size));
  }

  private NegativeBinomial(OptionalDouble size) {
    super(LabelDomain.NON_NEGATIVE);
    this.size = SIZE.check(size);
    this.theta = size.orElse(1);
    this.logTheta = Math.log(theta);
  }

  @Override
  public double value(double prediction, double label) {
    return theta * logTheta + Sigmoid.softplus(prediction - logTheta, theta, label);
  }

  @Override
  public double first(double prediction, double label) {
    return Sigmoid.softplusSlope(prediction - logTheta, theta, label);
  }

  @Override
  public double second(double prediction, double label) {
    return (label + theta) * Sigmoid.slope(prediction - logTheta);
  }

  @Override
  public Optional<DoubleBinaryOperator> conjugate() {
    return Optional.of(
        (dual, label) ->
            Entropy.of(label + dual)
                + Entropy.of(theta - dual)
                - Entropy.of(label + theta)
                + (dual - theta) * logTheta);
  }

  @Override
  public Optional<DoubleUnaryOperator> varianceFunction() {
    return Optional.of(Expression.parse("x + x * x / " + theta));
  }

  @Override
  public Optional<DoubleUnaryOperator> information() {
    return Optional.of(prediction -> theta * Sigmoid.of(prediction - logTheta));
  }

  @Override
  public boolean hasUnitDispersion() {
    return true;
  }

  @Override
  public Optional<Nuisance> nuisance() {
    return size.isPresent() ? Optional.empty() : Optional.of(new LikeliestSize());
  }

  @Override
  public double leastValue(double label) {
    return label == 0 ? theta * logTheta : value(Math.log(label), label);
  }

  @Override
  public Spec spec() {
    return Spec.of(NAME).with(SIZE, size);
  }

  /** Registers {@code negative-binomial}. */
  public static final class Factory extends SimpleProvider<Loss> {
    /** Called by the service loader. */
    public Factory() {
      super(
          Loss.KIND,
          NAME,
          "Regression for overdispersed counts, with a log link",
          (parameters, context) -> new NegativeBinomial(parameters.get(SIZE)),
          SIZE);
    }

    @Override
    public List<Spec> examples(Context context) {
      return List.of(new NegativeBinomial(2).spec());
    }
  }
}
