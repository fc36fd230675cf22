package org.onsager.core.filter;

/** A filter given in closed form. Scaling σ and λ together must leave its residual unchanged. */
public non-sealed interface DirectFilter extends SpectralFilter {
  /** g(σ), for σ ≥ 0 and λ &gt; 0. */
  double gain(double eigenvalue, double lambda);

  /** r(σ). Override this if the subtraction loses digits. */
  default double residual(double eigenvalue, double lambda) {
    return 1 - eigenvalue * gain(eigenvalue, lambda);
  }
}
