package org.onsager.app;

import java.util.List;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import org.onsager.core.filter.Regime;
import org.onsager.core.plugin.Spec;

/**
 * What is known of a filter at step 1, on a spectrum in [0, 1]. A qualification or an F_p may be
 * infinite.
 *
 * @param gainBound E = sup λ|g(σ)|
 * @param qualification as measured
 * @param samples the n of the regimes
 */
public record FilterReport(
    Spec filter,
    double gainBound,
    List<ResidualBound> residualBounds,
    double qualification,
    OptionalDouble declaredQualification,
    int samples,
    List<Advice> regimes,
    List<String> notices) {
  /** Copies its collections. */
  public FilterReport {
    residualBounds = List.copyOf(residualBounds);
    regimes = List.copyOf(regimes);
    notices = List.copyOf(notices);
  }

  /** F_p = sup |r(σ)|σᵖ/λᵖ. */
  public record ResidualBound(double order, double value) {}

  /**
   * What a regime's bound suggests. All of it holds only up to constants.
   *
   * @param name basic, easy or hard
   * @param regime with no more smoothness than the filter can use
   * @param time the τ = 1/λ at which to stop
   * @param iterations the fewest that reach it; empty for a direct filter, or if more than 2³⁰
   * @param effectiveDimension Σ σ/(σ + λ) there, on the spectrum of the finite-space model
   */
  public record Advice(
      String name, Regime regime, double time, OptionalInt iterations, double effectiveDimension) {}
}
