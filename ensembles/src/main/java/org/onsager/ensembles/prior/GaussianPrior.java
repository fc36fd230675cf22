package org.onsager.ensembles.prior;

import java.util.List;
import org.onsager.core.plugin.Parameter;
import org.onsager.core.plugin.Range;
import org.onsager.core.plugin.SimpleProvider;
import org.onsager.core.plugin.Spec;
import org.onsager.core.teacher.Component;
import org.onsager.core.teacher.Prior;

/** x₀ ~ N(0, variance). */
public final class GaussianPrior implements Prior {
  private static final String NAME = "gaussian";
  private static final Parameter<Double> VARIANCE =
      Parameter.number("variance", "the variance of an entry", Range.POSITIVE).withDefault(1.0);

  private final double variance;

  /** Takes the variance of an entry, which must be positive. */
  public GaussianPrior(double variance) {
    this.variance = VARIANCE.check(variance);
  }

  @Override
  public List<Component> components() {
    return List.of(new Component(1, 0, variance));
  }

  @Override
  public Spec spec() {
    return Spec.of(NAME).with(VARIANCE, variance);
  }

  /** Registers {@code gaussian}. */
  public static final class Factory extends SimpleProvider<Prior> {
    /** Called by the service loader. */
    public Factory() {
      super(
          Prior.KIND,
          NAME,
          "Normal entries",
          (parameters, context) -> new GaussianPrior(parameters.get(VARIANCE)),
          VARIANCE);
    }
  }
}
