package org.onsager.ensembles.prior;

import java.util.List;
import org.onsager.core.plugin.Parameter;
import org.onsager.core.plugin.Range;
import org.onsager.core.plugin.SimpleProvider;
import org.onsager.core.plugin.Spec;
import org.onsager.core.teacher.Component;
import org.onsager.core.teacher.Prior;

/** x₀ ~ N(0, variance) with probability {@code density}, and 0 otherwise. */
public final class GaussBernoulliPrior implements Prior {
  private static final String NAME = "gauss-bernoulli";
  private static final Parameter<Double> DENSITY =
      Parameter.number("density", "the share of non-zero entries", new Range(0, false, 1, true));
  private static final Parameter<Double> VARIANCE =
      Parameter.number("variance", "the variance of a non-zero entry", Range.POSITIVE)
          .withDefault(1.0);

  private final double density;
  private final double variance;

  /** Takes the share of non-zero entries, in (0, 1], and the positive variance of each of them. */
  public GaussBernoulliPrior(double density, double variance) {
    this.density = DENSITY.check(density);
    this.variance = VARIANCE.check(variance);
  }

  @Override
  public List<Component> components() {
    return List.of(new Component(density, 0, variance), new Component(1 - density, 0, 0));
  }

  @Override
  public Spec spec() {
    return Spec.of(NAME).with(DENSITY, density).with(VARIANCE, variance);
  }

  /** Registers {@code gauss-bernoulli}. */
  public static final class Factory extends SimpleProvider<Prior> {
    /** Called by the service loader. */
    public Factory() {
      super(
          Prior.KIND,
          NAME,
          "Sparse: normal entries among zeros",
          (parameters, context) ->
              new GaussBernoulliPrior(parameters.get(DENSITY), parameters.get(VARIANCE)),
          DENSITY,
          VARIANCE);
    }
  }
}
