package org.onsager.core.filter;

import java.util.Optional;
import java.util.function.Supplier;
import org.onsager.core.validation.Resampling;
import org.onsager.core.validation.Risk;

/**
 * A filter on some data, as a {@link StoppingRule} sees it. Stage 0 is the constant model. Stage t
 * is iteration t or, for a direct filter, the t-th value of a falling grid of λ.
 */
public interface Training {
  /** The filter whose stages are to be judged. */
  SpectralFilter filter();

  /** The number of training rows, n. */
  int rows();

  /** The furthest stage that a rule may choose. */
  int lastStage();

  /** A stage's λ, in units in which the spectrum ends near 1. Infinite at stage 0. */
  double lambda(int stage);

  /** Whether the errors are mean squared residuals of a least-squares fit. */
  boolean isLeastSquares();

  /** Whether the model is linear in fewer columns than there are rows, and cannot interpolate. */
  default boolean isNarrow() {
    return false;
  }

  /**
   * The share of an error by which chance moves it from stage to stage; 0 unless rows are sampled.
   */
  default double jitter() {
    return 0;
  }

  /** Fits all rows, giving stages 0, 1, … in turn. */
  Supplier<Errors> onAllRows();

  /** Fits each split's training rows side by side, giving stages 0, 1, … in turn. */
  Supplier<Errors> validate(Resampling resampling);

  /** The trace of the least-squares smoother at stages 0, 1, … in turn, the intercept included. */
  Supplier<Double> degreesOfFreedom();

  /**
   * The errors at one stage.
   *
   * @param heldOut empty if no rows are held out
   */
  record Errors(Risk training, Optional<Risk> heldOut) {}
}
