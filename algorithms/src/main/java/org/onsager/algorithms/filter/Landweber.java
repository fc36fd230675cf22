package org.onsager.algorithms.filter;

import java.util.OptionalDouble;
import org.onsager.core.filter.MomentumFilter;
import org.onsager.core.filter.SpectralFilter;
import org.onsager.core.plugin.SimpleProvider;
import org.onsager.core.plugin.Spec;

/** Gradient descent, w ← w − s∇, whose residual is (1 − sσ)ᵗ. */
public final class Landweber extends MomentumFilter {
  private static final String NAME = "gradient-descent";

  /** The iteration with no momentum. */
  public Landweber() {}

  @Override
  protected Step step(int iteration) {
    return new Step(1, 0, 0);
  }

  @Override
  public double lambda(int iterations) {
    return 1.0 / iterations;
  }

  @Override
  public OptionalDouble qualification() {
    return OptionalDouble.of(Double.POSITIVE_INFINITY);
  }

  @Override
  public boolean takesAnySmoothLoss() {
    return true;
  }

  @Override
  public Spec spec() {
    return Spec.of(NAME);
  }

  /** Registers {@code gradient-descent}. */
  public static final class Factory extends SimpleProvider<SpectralFilter> {
    /** Called by the service loader. */
    public Factory() {
      super(SpectralFilter.KIND, NAME, "Gradient descent (Landweber iteration)", Landweber::new);
    }
  }
}
