package org.onsager.algorithms.filter;

import java.util.OptionalDouble;
import org.onsager.core.filter.DirectFilter;
import org.onsager.core.filter.SpectralFilter;
import org.onsager.core.plugin.SimpleProvider;
import org.onsager.core.plugin.Spec;

/** g = 1/(σ + λ): ridge regression. */
public final class Tikhonov implements DirectFilter {
  private static final String NAME = "tikhonov";

  /** The filter, whose λ is given each time it is applied. */
  public Tikhonov() {}

  @Override
  public double gain(double eigenvalue, double lambda) {
    return 1 / (eigenvalue + lambda);
  }

  @Override
  public double residual(double eigenvalue, double lambda) {
    return lambda / (eigenvalue + lambda);
  }

  @Override
  public OptionalDouble qualification() {
    return OptionalDouble.of(1);
  }

  @Override
  public Spec spec() {
    return Spec.of(NAME);
  }

  /** Registers {@code tikhonov}. */
  public static final class Factory extends SimpleProvider<SpectralFilter> {
    /** Called by the service loader. */
    public Factory() {
      super(SpectralFilter.KIND, NAME, "Ridge regression", Tikhonov::new);
    }
  }
}
