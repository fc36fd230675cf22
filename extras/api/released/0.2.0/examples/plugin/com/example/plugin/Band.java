package com.example.plugin;

import java.util.function.DoubleUnaryOperator;
import org.onsager.core.plugin.Context;
import org.onsager.core.plugin.Parameter;
import org.onsager.core.plugin.Parameters;
import org.onsager.core.plugin.Provider;
import org.onsager.core.plugin.Range;
import org.onsager.core.plugin.Spec;
import org.onsager.core.teacher.Ensemble;
import org.onsager.core.teacher.InvariantEnsemble;

/**
 * Haar singular vectors, with squared singular values uniform on max(α, 1)·[1 − spread, 1 +
 * spread].
 */
public final class Band extends InvariantEnsemble {
  private static final Parameter<Double> SPREAD =
      Parameter.number("spread", "the band's half width, over its centre", Range.open(0, 1))
          .withDefault(0.5);

  private final double spread;

  public Band(double spread) {
    this.spread = SPREAD.check(spread);
  }

  @Override
  protected DoubleUnaryOperator singularQuantile(double alpha) {
    return share -> Math.sqrt(Math.max(alpha, 1) * (1 + spread * (2 * share - 1)));
  }

  @Override
  public Spec spec() {
    return Spec.of("band").with(SPREAD, spread);
  }

  /** Registers {@code band}. */
  public static final class Factory extends Provider<Ensemble> {
    public Factory() {
      super(Ensemble.KIND, "band", "Eigenvalues spread evenly over a band", SPREAD);
    }

    @Override
    public Ensemble create(Parameters parameters, Context context) {
      return new Band(parameters.get(SPREAD));
    }
  }
}
