package org.onsager.algorithms.fit;

import java.util.OptionalDouble;
import java.util.function.ToDoubleFunction;
import org.onsager.algorithms.scaling.Standardization;
import org.onsager.core.linear.Vectors;

/**
 * The large-sample standard errors of an unpenalised fit, on the original scale.
 *
 * @param coefficients 0 for a column that was left out as constant
 * @param intercept 0 if there is none
 * @param dispersion Pearson's estimate of φ, if the loss is a likelihood of anything but classes
 */
public record StandardErrors(
    double[] coefficients, double intercept, Method method, OptionalDouble dispersion) {
  /** From the standard error of any contrast of a solver's coefficients. */
  static StandardErrors of(
      ToDoubleFunction<double[]> error,
      Standardization columns,
      boolean intercept,
      Method method,
      OptionalDouble dispersion) {
    int size = columns.size();
    return new StandardErrors(
        columns.unscale(Vectors.of(size, j -> error.applyAsDouble(Vectors.unit(size, j)))),
        intercept ? error.applyAsDouble(columns.interceptContrast()) : 0,
        method,
        dispersion);
  }

  /** Where the covariance comes from. */
  public enum Method {
    /** σ²(AᵀWA)⁻¹, with σ² from the residuals. */
    LEAST_SQUARES,
    /** The inverse of the information, for a log-likelihood whose dispersion is fixed at 1. */
    LIKELIHOOD,
    /** H⁻¹(Σ g′²aaᵀ)H⁻¹, for any other smooth loss, for weighted rows, or on request. */
    SANDWICH,
    /**
     * The inverse of the information, times Pearson's dispersion, where the loss leaves that free.
     */
    QUASI_LIKELIHOOD,
    /** The sandwich of the scores' sums within groups. */
    CLUSTERED,
    /** The same for stretches of time, widened where the noise outlasts them. */
    SERIAL
  }
}
