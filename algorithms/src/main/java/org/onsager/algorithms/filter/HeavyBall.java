package org.onsager.algorithms.filter;

import org.onsager.core.filter.MomentumFilter;
import org.onsager.core.filter.SpectralFilter;
import org.onsager.core.plugin.Parameter;
import org.onsager.core.plugin.Range;
import org.onsager.core.plugin.SimpleProvider;
import org.onsager.core.plugin.Spec;

/** w ← w − s∇ + momentum·(w − w_previous). */
public final class HeavyBall extends MomentumFilter {
  private static final String NAME = "heavy-ball";
  private static final Parameter<Double> MOMENTUM =
      Parameter.number(
              "momentum", "the share of the last step that is kept", new Range(0, true, 1, false))
          .withDefault(0.5);

  private final double momentum;

  /** Takes the share of the last step that is kept, in [0, 1). */
  public HeavyBall(double momentum) {
    this.momentum = MOMENTUM.check(momentum);
  }

  @Override
  protected Step step(int iteration) {
    return new Step(1, momentum, 0);
  }

  @Override
  public double lambda(int iterations) {
    return (1 - momentum) / iterations;
  }

  @Override
  public boolean takesAnySmoothLoss() {
    return true;
  }

  @Override
  public Spec spec() {
    return Spec.of(NAME).with(MOMENTUM, momentum);
  }

  /** Registers {@code heavy-ball}. */
  public static final class Factory extends SimpleProvider<SpectralFilter> {
    /** Called by the service loader. */
    public Factory() {
      super(
          SpectralFilter.KIND,
          NAME,
          "Gradient descent with constant momentum",
          (parameters, context) -> new HeavyBall(parameters.get(MOMENTUM)),
          MOMENTUM);
    }
  }
}
