package com.example.plugin;

import java.util.Optional;
import java.util.function.DoubleUnaryOperator;
import org.onsager.core.function.Curvature;
import org.onsager.core.function.LabelDomain;
import org.onsager.core.function.Loss;
import org.onsager.core.function.SmoothLoss;
import org.onsager.core.plugin.Context;
import org.onsager.core.plugin.Parameters;
import org.onsager.core.plugin.Provider;
import org.onsager.core.plugin.Spec;

/** g = −log Φ(y·z), for y = ±1. The probability of +1 is Φ(z). */
public final class Probit extends SmoothLoss {
  public Probit() {
    super(LabelDomain.BINARY);
  }

  @Override
  public double value(double prediction, double label) {
    return -Normal.logCumulative(label * prediction);
  }

  @Override
  public double first(double prediction, double label) {
    return -label * Normal.hazard(label * prediction);
  }

  @Override
  public double second(double prediction, double label) {
    return Normal.hazardFall(label * prediction);
  }

  @Override
  public Curvature curvature() {
    return new Curvature(0, 1);
  }

  @Override
  public Optional<DoubleUnaryOperator> inverseLink() {
    return Optional.of(Normal::cumulative);
  }

  @Override
  public Spec spec() {
    return Spec.of("probit");
  }

  /** Registers {@code probit}. */
  public static final class Factory extends Provider<Loss> {
    public Factory() {
      super(Loss.KIND, "probit", "Probit regression, with probabilities");
    }

    @Override
    public Loss create(Parameters parameters, Context context) {
      return new Probit();
    }
  }
}
