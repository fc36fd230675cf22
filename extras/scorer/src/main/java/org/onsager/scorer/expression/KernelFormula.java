package org.onsager.scorer.expression;

/**
 * A kernel k(a, b) as data: a function of one number that two rows give.
 *
 * @param radial whether that number is the squared distance ‖a − b‖², and not the product aᵀb
 */
public record KernelFormula(boolean radial, Expression profile) {
  /** k(a, b), over the length of a. */
  public double value(double[] a, double[] b) {
    double sum = 0;
    for (int j = 0; j < a.length; j++) {
      sum += radial ? (a[j] - b[j]) * (a[j] - b[j]) : a[j] * b[j];
    }
    return profile.applyAsDouble(sum);
  }
}
