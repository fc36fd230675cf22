package org.onsager.theory.block;

/**
 * A proximal map as the linear block sees it. An estimate x and the function's slope μ there obey
 * shrinkage·x − susceptibility·μ = gain·truth + noise·η, with η standard and uncorrelated with the
 * rest. The shrinkage is one minus the mean slope of the map, and the susceptibility is that slope
 * times the step, up to a common factor. In natural parameters Q₂ = shrinkage/susceptibility, m̂₂ =
 * gain/susceptibility and χ̂₂ = (noise/susceptibility)².
 */
public record Reply(double shrinkage, double susceptibility, double gain, double noise) {
  /** Far below any precision that matters, yet enough to keep 0/0 out of the linear block. */
  private static final double FLOOR = 1e-24;

  /** Q₂. */
  public double precision() {
    return shrinkage / susceptibility;
  }

  /** The same precision, with noise of this size and nothing of the truth. */
  Reply ofNoise(double size) {
    return new Reply(shrinkage, susceptibility, 0, size);
  }

  /** The same relation in units of a typical precision, with Q₂ kept off zero and infinity. */
  Reply normalized(double typical) {
    double size = shrinkage + susceptibility * typical;
    return new Reply(
        (shrinkage + FLOOR * typical * susceptibility) / size,
        (susceptibility + FLOOR * shrinkage / typical) / size,
        gain / size,
        noise / size);
  }
}
