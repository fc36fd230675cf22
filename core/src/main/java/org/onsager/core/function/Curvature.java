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
}
