package org.onsager.algorithms.filter;

import java.util.OptionalDouble;
import org.onsager.core.filter.MomentumFilter;
import org.onsager.core.filter.SpectralFilter;
import org.onsager.core.plugin.Parameter;
import org.onsager.core.plugin.Range;
import org.onsager.core.plugin.SimpleProvider;
import org.onsager.core.plugin.Spec;

/** v = w + (t − 2)/(t − 1 + β)·(w − w_previous), then w ← v − s∇(v). */
public final class Nesterov extends MomentumFilter {
  private static final String NAME = "nesterov";
  private static final Parameter<Double> BETA =
      Parameter.number("beta", "how slowly the momentum builds up", Range.atLeast(1))
          .withDefault(2.0);

  private final double beta;

  /** Takes β ≥ 1. The larger it is, the more slowly the momentum builds up. */
  public Nesterov(double beta) {
    this.beta = BETA.check(beta);
  }

  @Override
  protected Step step(int iteration) {
    double momentum = Math.max(0, iteration - 2) / (iteration - 1 + beta);
    return new Step(1, momentum, momentum);
  }

  @Override
  public double lambda(int iterations) {
    return 1 / ((double) iterations * iterations);
  }

  @Override
  public OptionalDouble qualification() {
    return OptionalDouble.of(0.5);
  }

  @Override
  public boolean takesAnySmoothLoss() {
    return true;
  }

  @Override
  public Spec spec() {
    return Spec.of(NAME).with(BETA, beta);
  }

  /** Registers {@code nesterov}. */
  public static final class Factory extends SimpleProvider<SpectralFilter> {
    /** Called by the service loader. */
    public Factory() {
      super(
          SpectralFilter.KIND,
          NAME,
          "Nesterov's accelerated gradient",
          (parameters, context) -> new Nesterov(parameters.get(BETA)),
          BETA);
    }
  }
}
