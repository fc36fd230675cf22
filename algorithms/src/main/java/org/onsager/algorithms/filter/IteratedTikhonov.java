package org.onsager.algorithms.filter;

import java.util.OptionalDouble;
import org.onsager.core.filter.DirectFilter;
import org.onsager.core.filter.SpectralFilter;
import org.onsager.core.plugin.Parameter;
import org.onsager.core.plugin.Range;
import org.onsager.core.plugin.SimpleProvider;
import org.onsager.core.plugin.Spec;

/** Ridge regression on its own residuals, {@code order} times: r = (λ/(σ + λ))^order. */
public final class IteratedTikhonov implements DirectFilter {
  private static final String NAME = "iterated-tikhonov";
  private static final Parameter<Integer> ORDER =
      Parameter.integer("order", "the number of passes", Range.atLeast(1)).withDefault(2);

  private final int order;

  /** Takes the number of passes; one pass is {@link Tikhonov}. */
  public IteratedTikhonov(int order) {
    this.order = ORDER.check(order);
  }

  @Override
  public double gain(double eigenvalue, double lambda) {
    return eigenvalue == 0
        ? order / lambda
        : -Math.expm1(-order * Math.log1p(eigenvalue / lambda)) / eigenvalue;
  }

  @Override
  public double residual(double eigenvalue, double lambda) {
    return Math.pow(lambda / (eigenvalue + lambda), order);
  }

  @Override
  public OptionalDouble qualification() {
    return OptionalDouble.of(order);
  }

  @Override
  public Spec spec() {
    return Spec.of(NAME).with(ORDER, order);
  }

  /** Registers {@code iterated-tikhonov}. */
  public static final class Factory extends SimpleProvider<SpectralFilter> {
    /** Called by the service loader. */
    public Factory() {
      super(
          SpectralFilter.KIND,
          NAME,
          "Ridge regression repeated on its residuals",
          (parameters, context) -> new IteratedTikhonov(parameters.get(ORDER)),
          ORDER);
    }
  }
}
