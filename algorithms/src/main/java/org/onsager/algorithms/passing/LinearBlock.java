package org.onsager.algorithms.passing;

import java.util.function.Supplier;

/**
 * The regularised solve x = (Q·S + P·AᵀWA)⁻¹(S h + AᵀW k), for any Q and P, from one spectral
 * decomposition. W holds the rows' weights and S the columns' units.
 */
interface LinearBlock {
  /** The min(rows, columns) leading eigenvalues e of S⁻¹AᵀWA. */
  double[] eigenvalues();

  /** The diagonal of S. */
  double[] units();

  /**
   * The output field k in the form that {@link #solve} takes, so a constant one is prepared once.
   */
  double[] prepare(double[] outputField);

  Estimate solve(
      double signalPrecision, double[] signalField, double outputPrecision, double[] prepared);

  /** x, and the way to A x, which VAMP never needs. */
  record Estimate(double[] signal, Supplier<double[]> output) {}
}
