package com.example.plugin;

import java.util.OptionalDouble;
import org.onsager.core.filter.DirectFilter;
import org.onsager.core.filter.SpectralFilter;
import org.onsager.core.plugin.Context;
import org.onsager.core.plugin.Parameters;
import org.onsager.core.plugin.Provider;
import org.onsager.core.plugin.Spec;

/** r = e^(−σ/λ): gradient descent with vanishing steps, stopped at time 1/λ. */
public final class GradientFlow implements DirectFilter {
  public GradientFlow() {}

  @Override
  public double gain(double eigenvalue, double lambda) {
    return eigenvalue == 0 ? 1 / lambda : -Math.expm1(-eigenvalue / lambda) / eigenvalue;
  }

  @Override
  public double residual(double eigenvalue, double lambda) {
    return Math.exp(-eigenvalue / lambda);
  }

  @Override
  public OptionalDouble qualification() {
    return OptionalDouble.of(Double.POSITIVE_INFINITY);
  }

  @Override
  public Spec spec() {
    return Spec.of("gradient-flow");
  }

  /** Registers {@code gradient-flow}. */
  public static final class Factory extends Provider<SpectralFilter> {
    public Factory() {
      super(SpectralFilter.KIND, "gradient-flow", "Gradient descent in continuous time");
    }

    @Override
    public SpectralFilter create(Parameters parameters, Context context) {
      return new GradientFlow();
    }
  }
}
