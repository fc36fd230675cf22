package org.onsager.core.filter;

import java.util.OptionalDouble;
import org.onsager.core.plugin.Kind;
import org.onsager.core.plugin.Plugin;

/** A family of approximations g(σ) to 1/σ: either an iteration, or a formula in λ. */
public sealed interface SpectralFilter extends Plugin permits IterativeFilter, DirectFilter {
  /** The extension point, under which a catalogue lists each {@code filter} by name. */
  Kind<SpectralFilter> KIND = new Kind<>("filter", SpectralFilter.class);

  /**
   * The largest p for which |r(σ)|·σᵖ/λᵖ stays bounded, as far as the author can prove it; it may
   * be infinite. The theory measures it for itself.
   */
  default OptionalDouble qualification() {
    return OptionalDouble.empty();
  }
}
