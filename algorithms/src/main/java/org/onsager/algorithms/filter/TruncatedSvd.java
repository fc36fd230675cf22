package org.onsager.algorithms.filter;

import java.util.OptionalDouble;
import org.onsager.core.filter.DirectFilter;
import org.onsager.core.filter.SpectralFilter;
import org.onsager.core.plugin.SimpleProvider;
import org.onsager.core.plugin.Spec;

/** g = 1/σ where σ ≥ λ, and 0 below: principal component regression. */
public final class TruncatedSvd implements DirectFilter {
  private static final String NAME = "truncated-svd";

  /** The filter, whose cut-off λ is given each time it is applied. */
  public TruncatedSvd() {}

  @Override
  public double gain(double eigenvalue, double lambda) {
    return eigenvalue >= lambda ? 1 / eigenvalue : 0;
  }

  @Override
  public double residual(double eigenvalue, double lambda) {
    return eigenvalue >= lambda ? 0 : 1;
  }

  @Override
  public OptionalDouble qualification() {
    return OptionalDouble.of(Double.POSITIVE_INFINITY);
  }

  @Override
  public Spec spec() {
    return Spec.of(NAME);
  }

  /** Registers {@code truncated-svd}. */
  public static final class Factory extends SimpleProvider<SpectralFilter> {
    /** Called by the service loader. */
    public Factory() {
      super(
          SpectralFilter.KIND,
          NAME,
          "Least squares on the eigendirections above lambda",
          TruncatedSvd::new);
    }
  }
}
