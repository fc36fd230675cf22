package org.onsager.scorer.expression;

/**
 * Φ, by the midpoint rule for its tail's integral over the real line, whose error is e^(−2π²/h²) of
 * the value. With the step h and the nodes uₖ = (k + ½)h, for t ≥ 0:
 *
 * <pre>Φ(−t) = (ht/π)·e^(−t²/2)·Σₖ e^(−uₖ²/2)/(uₖ² + t²) + 1/(1 + e^(2πt/h))</pre>
 *
 * The last term is the pole's, and is there only for t below 2π/h. No term is negative, so nothing
 * cancels.
 */
public final class Normal {
  /** h. */
  public static final double STEP = 0.6875;

  /** How many nodes give every digit. */
  public static final int NODES = 14;

  /** 2π/h. */
  public static final double POLE = 2 * Math.PI / STEP;

  /** Beyond this t the tail is 0, and t² could overflow. */
  public static final double FAR = 40;

  private static final double[] WEIGHTS = new double[NODES];

  static {
    for (int k = 0; k < NODES; k++) {
      WEIGHTS[k] = STEP / Math.PI * Math.exp(-square(k) / 2);
    }
  }

  private Normal() {}

  /** uₖ². */
  public static double square(int node) {
    return (node + 0.5) * STEP * (node + 0.5) * STEP;
  }

  /** (h/π)·e^(−uₖ²/2). */
  public static double weight(int node) {
    return WEIGHTS[node];
  }

  static double cumulative(double z) {
    double t = Math.min(Math.abs(z), FAR);
    double sum = 0;
    for (int k = NODES - 1; k >= 0; k--) {
      sum += WEIGHTS[k] / (square(k) + t * t);
    }
    double tail = t * sum * Math.exp(-t * t / 2) + (t < POLE ? 1 / (1 + Math.exp(POLE * t)) : 0);
    return z > 0 ? 1 - tail : tail;
  }
}
