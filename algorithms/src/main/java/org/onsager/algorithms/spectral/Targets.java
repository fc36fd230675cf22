package org.onsager.algorithms.spectral;

import java.util.function.ToDoubleFunction;
import org.onsager.algorithms.risk.Scorer;
import org.onsager.core.function.Loss;
import org.onsager.core.function.Metric;

/**
 * What the features are fitted to.
 *
 * @param weights positive, with sum 1
 * @param intercept gives the constant for a set of row weights
 */
public record Targets(
    double[] labels,
    double[] weights,
    double[] offsets,
    Scorer scorer,
    ToDoubleFunction<double[]> intercept) {
  Loss loss() {
    return scorer.loss();
  }

  /** Whether the loss is half the squared residual, and the error its mean square. */
  public boolean isLeastSquares() {
    return scorer.metric() == Metric.MSE
        && loss().isLeastSquares()
        && loss().curvature().lower() == 1;
  }
}
