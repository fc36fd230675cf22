package org.onsager.losses;

/** The logistic function σ and its kin. Only e^(−|z|) is ever formed, so nothing overflows. */
final class Sigmoid {
  private Sigmoid() {}

  /** σ(z) = 1/(1 + e^(−z)). */
  static double of(double z) {
    double tail = Math.exp(-Math.abs(z));
    return (z >= 0 ? 1 : tail) / (1 + tail);
  }

  /** σ′(z). */
  static double slope(double z) {
    double tail = Math.exp(-Math.abs(z));
    return tail / ((1 + tail) * (1 + tail));
  }

  /** a·log(1 + e^z) + b·log(1 + e^(−z)), as a sum of terms of one sign. */
  static double softplus(double z, double a, double b) {
    return (z > 0 ? a : b) * Math.abs(z) + (a + b) * log1p(Math.exp(-Math.abs(z)));
  }

  /**
   * log(1 + x) for x ≥ 0, to a few units in the last place. The quotient undoes the rounding of the
   * sum. {@link Math#log1p} is a native call, and several times slower.
   */
  static double log1p(double x) {
    double sum = 1 + x;
    return sum == 1 ? x : Math.log(sum) * (x / (sum - 1));
  }

  /** The derivative of {@link #softplus}: a·σ(z) − b·σ(−z). */
  static double softplusSlope(double z, double a, double b) {
    double tail = Math.exp(-Math.abs(z));
    return (z > 0 ? a - b * tail : a * tail - b) / (1 + tail);
  }
}
