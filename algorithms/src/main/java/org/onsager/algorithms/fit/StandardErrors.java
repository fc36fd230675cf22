package org.onsager.algorithms.fit;

/**
 * The large-sample standard errors of an unpenalised fit, on the original scale.
 *
 * @param coefficients 0 for a column that was left out as constant
 * @param intercept 0 if there is none
 */
public record StandardErrors(double[] coefficients, double intercept, Method method) {
  /** Where the covariance comes from. */
  public enum Method {
    /** σ²(AᵀWA)⁻¹, with σ² from the residuals. */
    LEAST_SQUARES,
    /** The inverse Hessian, for a log-likelihood whose dispersion is fixed at 1. */
    LIKELIHOOD,
    /** H⁻¹(Σ g′²aaᵀ)H⁻¹, for any other smooth loss. */
    SANDWICH
  }
}
