package org.onsager.core.numerics;

/**
 * Σ aᵢbᵢ as if in twice the precision: the rounding errors of every product and sum are added up
 * too.
 */
public final class CompensatedDot {
  /** Splits a number into halves whose products are exact. A fused multiply-add may be emulated. */
  private static final double SPLITTER = 0x1p27 + 1;

  private CompensatedDot() {}

  /** The sum, for arrays of one length with entries below 1e300. */
  public static double of(double[] a, double[] b) {
    double sum = 0;
    double lost = 0;
    for (int i = 0; i < a.length; i++) {
      double product = a[i] * b[i];
      double aHigh = high(a[i]);
      double bHigh = high(b[i]);
      double aLow = a[i] - aHigh;
      double bLow = b[i] - bHigh;
      double next = sum + product;
      double added = next - sum;
      lost +=
          (aHigh * bHigh - product + aHigh * bLow + aLow * bHigh + aLow * bLow)
              + ((sum - (next - added)) + (product - added));
      sum = next;
    }
    return sum + lost;
  }

  private static double high(double value) {
    double scaled = SPLITTER * value;
    return scaled - (scaled - value);
  }
}
