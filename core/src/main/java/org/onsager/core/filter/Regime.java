package org.onsager.core.filter;

/**
 * A class of problems with its bound on the excess risk. The time is τ = 1/λ: t for gradient
 * descent and t² for an accelerated method. Everything here holds only up to constants.
 */
public sealed interface Regime {
  /** The bound after time τ, on n samples. */
  double bound(double time, double samples);

  /** The τ at which to stop. */
  double stoppingTime(double samples);

  /** The excess risk that stopping then gives. */
  double rate(double samples);

  /**
   * The best weights lie in the range of Σˢ. Smoothness 0 is the basic regime, which assumes only
   * that they exist.
   */
  record Smooth(double smoothness) implements Regime {
    /** Smoothness 0: the best weights exist, and nothing more is assumed. */
    public static final Smooth BASIC = new Smooth(0);

    /**
     * The risk needs a qualification of s + ½, so a filter cannot use more smoothness than that.
     */
    public Smooth cappedBy(double qualification) {
      return new Smooth(Math.min(smoothness, qualification - 0.5));
    }

    @Override
    public double bound(double time, double samples) {
      return Math.pow(time, -(2 * smoothness + 1)) + time / samples;
    }

    @Override
    public double stoppingTime(double samples) {
      return Math.pow(samples, 1 / (2 * smoothness + 2));
    }

    @Override
    public double rate(double samples) {
      return stoppingTime(samples) / samples;
    }
  }

  /**
   * Eigenvalues decay exponentially, and the target is only logarithmically smooth.
   *
   * @param exponent a in τ = nᵃ, below 2
   */
  record Hard(double exponent) implements Regime {
    @Override
    public double bound(double time, double samples) {
      return 1 / Math.log(time) + Math.log(time) / samples + time / (samples * samples);
    }

    @Override
    public double stoppingTime(double samples) {
      return Math.pow(samples, exponent);
    }

    @Override
    public double rate(double samples) {
      return 1 / Math.log(samples);
    }
  }
}
