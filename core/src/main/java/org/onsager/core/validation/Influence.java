package org.onsager.core.validation;

import org.onsager.core.linear.Vectors;

/**
 * How much each row holds a fit to itself. With S the free coefficients and H = A_Sᵀ diag(w·g″) A_S
 * + λ·diag(c·f″), row i has the reach wᵢ·aᵢᵀH⁻¹aᵢ and the leverage reach·g″ᵢ.
 *
 * @param links the fit's predictions z
 * @param slopes g′
 * @param curvatures g″
 */
public record Influence(double[] links, double[] slopes, double[] curvatures, double[] reaches) {
  /** Between 0 and 1. */
  public double leverage(int row) {
    return Math.min(1 - 1e-15, reaches[row] * curvatures[row]);
  }

  /**
   * One Newton step towards each row's prediction by the fit without it: z + g′·reach/(1 −
   * leverage).
   *
   * @param mostLeverage a row above this is treated as if it were at it; 1 changes none
   */
  public double[] leftOut(double mostLeverage) {
    return Vectors.of(
        links.length,
        i -> {
          double leverage = leverage(i);
          double share = leverage > mostLeverage ? mostLeverage / leverage : 1;
          return links[i] + slopes[i] * reaches[i] * share / (1 - leverage * share);
        });
  }

  /** The same rows with other reaches. */
  public Influence withReaches(double[] reaches) {
    return new Influence(links, slopes, curvatures, reaches);
  }
}
