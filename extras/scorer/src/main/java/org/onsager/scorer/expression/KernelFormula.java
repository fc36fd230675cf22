package org.onsager.scorer.expression;

/**
 * A kernel k(a, b) as data: a function of one number that two rows give.
 *
 * @param radial whether that number is the squared distance ‖a − b‖², and not the product aᵀb
 */
public record KernelFormula(boolean radial, Expression profile) {
  /** k(a, b). */
  public double value(double[] a, double[] b) {
    return profile.applyAsDouble(argument(a, b));
  }

  /** The number that the profile takes. */
  public double argument(double[] a, double[] b) {
    double sum = 0;
    for (int j = 0; j < a.length; j++) {
      sum += radial ? (a[j] - b[j]) * (a[j] - b[j]) : a[j] * b[j];
    }
    return sum;
  }
}
