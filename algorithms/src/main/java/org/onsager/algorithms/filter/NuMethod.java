package org.onsager.algorithms.filter;

import java.util.OptionalDouble;
import org.onsager.core.filter.MomentumFilter;
import org.onsager.core.filter.SpectralFilter;
import org.onsager.core.plugin.Parameter;
import org.onsager.core.plugin.Range;
import org.onsager.core.plugin.SimpleProvider;
import org.onsager.core.plugin.Spec;

/**
 * Brakhage's ν-method: w ← w − s·aₜ∇ + bₜ(w − w_previous), whose residuals are Jacobi polynomials.
 * It has no margin: a step just above 1/λ_max diverges.
 */
public final class NuMethod extends MomentumFilter {
  private static final String NAME = "nu";
  private static final Parameter<Double> NU =
      Parameter.number("nu", "the qualification", new Range(0, false, 1000, true)).withDefault(1.0);

  private final double nu;

  /** Takes ν, the qualification, in (0, 1000]. */
  public NuMethod(double nu) {
    this.nu = NU.check(nu);
  }

  @Override
  protected Step step(int iteration) {
    double t = iteration;
    double shared = (2 * t + 2 * nu - 1) / ((t + 2 * nu - 1) * (2 * t + 4 * nu - 1));
    // The formula for the first momentum is 0/0 at ν = ½.
    double momentum = iteration == 1 ? 0 : shared * (t - 1) * (2 * t - 3) / (2 * t + 2 * nu - 3);
    return new Step(4 * (t + nu - 1) * shared, momentum, 0);
  }

  @Override
  public double lambda(int iterations) {
    return 1 / ((double) iterations * iterations);
  }

  @Override
  public OptionalDouble qualification() {
    return OptionalDouble.of(nu);
  }

  @Override
  public Spec spec() {
    return Spec.of(NAME).with(NU, nu);
  }

  /** Registers {@code nu}. */
  public static final class Factory extends SimpleProvider<SpectralFilter> {
    /** Called by the service loader. */
    public Factory() {
      super(
          SpectralFilter.KIND,
          NAME,
          "The nu-method: as good as t squared steps of gradient descent",
          (parameters, context) -> new NuMethod(parameters.get(NU)),
          NU);
    }
  }
}
