package org.onsager.core.function;

import org.onsager.core.InvalidInputException;

/**
 * Bounds on a function's second derivative.
 *
 * @param lower σ, the modulus of strong convexity
 * @param upper β, the Lipschitz constant of the derivative; infinite at a kink
 */
public record Curvature(double lower, double upper) {
  /** True of every convex function. */
  public static final Curvature UNKNOWN = new Curvature(0, Double.POSITIVE_INFINITY);

  /** Refuses bounds unless 0 ≤ σ ≤ β. */
  public Curvature {
    if (!(lower >= 0 && upper >= lower)) {
      throw InvalidInputException.of(
          "Curvature bounds need 0 <= lower <= upper, not %s and %s.", lower, upper);
    }
  }

  /** Whether the function is a single quadratic. */
  public boolean isConstant() {
    return lower == upper;
  }

  /**
   * A loss's bound on g″. One that has none is taken at the most that it bends between a start and
   * the label's best fit.
   */
  public static double reached(Loss loss, double start, double label) {
    if (Double.isFinite(loss.curvature().upper())) {
      return loss.curvature().upper();
    }
    Loss.Derivatives derivatives = loss.derivatives().orElseThrow();
    return Math.max(
        derivatives.second(start, label), derivatives.second(loss.prox(start, 1e6, label), label));
  }
}
