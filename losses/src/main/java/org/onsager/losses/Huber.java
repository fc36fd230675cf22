package org.onsager.losses;

import java.util.Optional;
import java.util.OptionalDouble;
import org.onsager.core.function.Loss;
import org.onsager.core.function.Nuisance;
import org.onsager.core.function.Piece;
import org.onsager.core.function.PiecewiseQuadratic;
import org.onsager.core.function.PiecewiseQuadraticLoss;
import org.onsager.core.linear.Vectors;
import org.onsager.core.plugin.Parameter;
import org.onsager.core.plugin.Range;
import org.onsager.core.plugin.SimpleProvider;
import org.onsager.core.plugin.Spec;

/** With r = z − y: g = r²/2 if |r| ≤ δ, and δ|r| − δ²/2 beyond; δ is {@code delta}. */
public final class Huber extends PiecewiseQuadraticLoss {
  private static final String NAME = "huber";
  private static final Parameter<OptionalDouble> DELTA =
      Parameter.numberOrAuto("delta", "the residual at which the loss turns linear", Range.POSITIVE)
          .withDefault(OptionalDouble.of(1));

  /** So many deviations keep 95% of the efficiency of least squares under normal noise. */
  private static final double DEVIATIONS = 1.345;

  /** Empty if it is to be estimated. */
  private final OptionalDouble delta;

  /** Takes δ &gt; 0, in the units of the labels. */
  public Huber(double delta) {
    this(OptionalDouble.of(delta));
  }

  private Huber(OptionalDouble delta) {
    super(Argument.RESIDUAL, shape(DELTA.check(delta).orElse(DEVIATIONS)));
    this.delta = delta;
  }

  private static PiecewiseQuadratic shape(double delta) {
    double drop = -delta * delta / 2;
    return PiecewiseQuadratic.of(Piece.linear(-delta, drop))
        .then(-delta, new Piece(1, 0, 0))
        .then(delta, Piece.linear(delta, drop));
  }

  @Override
  public Optional<Nuisance> nuisance() {
    return delta.isPresent() ? Optional.empty() : Optional.of(new Scale());
  }

  @Override
  public Optional<Spec> autoScaled() {
    return Optional.of(Spec.of(NAME).with(DELTA, OptionalDouble.empty()));
  }

  /** δ as {@link #DEVIATIONS} robust deviations of the residuals. */
  private static final class Scale implements Nuisance {
    @Override
    public Loss at(double value) {
      return new Huber(value);
    }

    @Override
    public double estimate(double[] predictions, double[] labels, double[] weights) {
      return DEVIATIONS * RobustDeviation.of(Vectors.plus(predictions, -1, labels), weights);
    }
  }

  @Override
  public Spec spec() {
    return Spec.of(NAME).with(DELTA, delta);
  }

  /** Registers {@code huber}. */
  public static final class Factory extends SimpleProvider<Loss> {
    /** Called by the service loader. */
    public Factory() {
      super(
          Loss.KIND,
          NAME,
          "Robust regression: quadratic near zero, linear beyond delta",
          (parameters, context) -> new Huber(parameters.get(DELTA)),
          DELTA);
    }
  }
}
