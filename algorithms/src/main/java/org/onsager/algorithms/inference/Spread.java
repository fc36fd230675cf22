package org.onsager.algorithms.inference;

/**
 * The estimated variance of a score.
 *
 * @param variance NaN if the rows cannot tell it
 * @param freedom the degrees of freedom of that estimate
 */
record Spread(double variance, double freedom) {
  static final Spread UNKNOWN = new Spread(Double.NaN, 1);

  /** Rounds the degrees of freedom. With none left the variance is unknown. */
  static Spread of(double variance, double freedom) {
    return Math.rint(freedom) >= 1 ? new Spread(variance, Math.rint(freedom)) : UNKNOWN;
  }

  /** The other, if both are known and it gives the wider interval at the usual level. */
  Spread orWider(Spread other) {
    return other.reach() > reach() ? other : this;
  }

  private double reach() {
    return Math.sqrt(variance) * Wald.quantile(0.95, freedom);
  }
}
