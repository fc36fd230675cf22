package com.example.plugin;

/** The standard normal law's Φ and φ, in forms that keep their digits far out in both tails. */
final class Normal {
  /** Nearer zero than this, a series converges faster than the continued fraction. */
  private static final double TAIL = 2;

  private static final double LOG_ROOT_TWO_PI = Math.log(2 * Math.PI) / 2;

  private Normal() {}

  /** Φ(t). */
  static double cumulative(double t) {
    if (Math.abs(t) >= TAIL) {
      double tail = Math.exp(logDensity(t)) / (Math.abs(t) + excess(Math.abs(t)));
      return t < 0 ? tail : 1 - tail;
    }
    double sum = 0;
    double term = t;
    for (int odd = 3; Math.abs(term) > 1e-17; odd += 2) {
      sum += term;
      term *= t * t / odd;
    }
    return 0.5 + Math.exp(logDensity(t)) * sum;
  }

  /** log Φ(t), which is finite long after Φ has underflowed. */
  static double logCumulative(double t) {
    return t <= -TAIL ? logDensity(t) - Math.log(hazard(t)) : Math.log1p(-cumulative(-t));
  }

  /** h = φ(t)/Φ(t). */
  static double hazard(double t) {
    return t <= -TAIL ? excess(-t) - t : Math.exp(logDensity(t)) / cumulative(t);
  }

  /** −h′ = h·(h + t), without the cancellation in that sum. */
  static double hazardFall(double t) {
    double hazard = hazard(t);
    return hazard * (t <= -TAIL ? excess(-t) : hazard + t);
  }

  private static double logDensity(double t) {
    return -t * t / 2 - LOG_ROOT_TWO_PI;
  }

  /** φ(x)/Φ(−x) − x = 1/(x + 2/(x + 3/(x + …))), by Laplace's continued fraction. */
  private static double excess(double x) {
    double fraction = 0;
    for (int k = 20 + (int) (500 / (x * x)); k >= 1; k--) {
      fraction = k / (x + fraction);
    }
    return fraction;
  }
}
