package org.onsager.core.filter;

import java.util.function.Supplier;

/**
 * A filter realised by an iteration, which its stopping time regularises. Most extend {@link
 * MomentumFilter}. The scalar g(σ) needs no code of its own: {@link FilterValues} runs the
 * iteration on a diagonal operator.
 */
public non-sealed interface IterativeFilter extends SpectralFilter {
  /** The default step, as a share of 1/λ_max. */
  double STEP_SHARE = 0.9;

  /**
   * The iterates w₁, w₂, … from w₀ = origin. Each is a new array, and none is changed afterwards.
   *
   * @param step s; the spectrum of s·Σ̂ lies in [0, 1]
   */
  Supplier<double[]> iterates(Landscape landscape, double step, double[] origin);

  /** The λ that so many iterations amount to at step 1, such as 1/t. It falls as they grow. */
  double lambda(int iterations);

  /**
   * False if the iteration adapts to its right-hand side or is random, and so has no g(σ) of its
   * own.
   */
  default boolean isFixed() {
    return true;
  }

  /** Whether the iteration is sound for any smooth convex loss, and not only a quadratic one. */
  default boolean takesAnySmoothLoss() {
    return false;
  }
}
