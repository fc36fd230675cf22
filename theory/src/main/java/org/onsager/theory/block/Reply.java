package org.onsager.theory.block;

/**
 * A proximal map as the linear block sees it. An estimate x and the function's slope μ there obey
 * stiffness·x − compliance·μ = gain·truth + noise·η, with η standard and uncorrelated with the
 * rest. In natural parameters Q₂ = stiffness/compliance, m̂₂ = gain/compliance and χ̂₂ =
 * (noise/compliance)².
 */
public record Reply(double stiffness, double compliance, double gain, double noise) {
  /** Far below any precision that matters, yet enough to keep 0/0 out of the linear block. */
  private static final double SPRING = 1e-24;

  /** Q₂. */
  public double precision() {
    return stiffness / compliance;
  }

  /** The same relation in units of a typical precision, with Q₂ kept off zero and infinity. */
  Reply normalized(double typical) {
    double size = stiffness + compliance * typical;
    return new Reply(
        (stiffness + SPRING * typical * compliance) / size,
        (compliance + SPRING * stiffness / typical) / size,
        gain / size,
        noise / size);
  }
}
