package org.onsager.losses;

/** The term from which the conjugates of log-likelihoods are built. */
final class Entropy {
  private Entropy() {}

  /** p·log p, which is 0 at 0 and +∞ below. */
  static double of(double p) {
    if (p <= 0) {
      return p == 0 ? 0 : Double.POSITIVE_INFINITY;
    }
    return p * Math.log(p);
  }
}
