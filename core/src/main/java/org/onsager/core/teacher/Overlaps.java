package org.onsager.core.teacher;

import java.util.OptionalDouble;

/**
 * How an estimate x lies beside the signal x₀, per coordinate.
 *
 * @param rho ρ = ‖x₀‖²/N
 * @param m x₀ᵀx/N
 * @param q ‖x‖²/N
 * @param mse ‖x − x₀‖²/N. It equals ρ − 2m + q, which has no digits left when it is small.
 * @param support the share of non-zero entries in x
 */
public record Overlaps(double rho, double m, double q, double mse, double support) {
  /** Measures an estimate. */
  public static Overlaps of(double[] signal, double[] estimate) {
    double rho = 0;
    double m = 0;
    double q = 0;
    double mse = 0;
    int nonzeros = 0;
    for (int j = 0; j < signal.length; j++) {
      rho += signal[j] * signal[j];
      m += signal[j] * estimate[j];
      q += estimate[j] * estimate[j];
      mse += (estimate[j] - signal[j]) * (estimate[j] - signal[j]);
      nonzeros += estimate[j] != 0 ? 1 : 0;
    }
    double size = signal.length;
    return new Overlaps(rho / size, m / size, q / size, mse / size, nonzeros / size);
  }

  /** The same for an estimate that lies in another space than the signal, so m and mse are NaN. */
  public static Overlaps apart(double rho, double q, double support) {
    return new Overlaps(rho, Double.NaN, q, Double.NaN, support);
  }

  /** q − m²/ρ: the part of q that is orthogonal to the signal. */
  public double orthogonalPart() {
    if (rho == 0) {
      return q;
    }
    return Math.max(0, mse < q ? mse - (m - rho) * (m - rho) / rho : q - m * m / rho);
  }

  /** arccos(m/√(ρq)) in radians; empty if either vector is zero, or they lie apart. */
  public OptionalDouble angle() {
    return q == 0 || rho == 0 || Double.isNaN(m)
        ? OptionalDouble.empty()
        : OptionalDouble.of(Math.atan2(Math.sqrt(orthogonalPart()), m / Math.sqrt(rho)));
  }
}
