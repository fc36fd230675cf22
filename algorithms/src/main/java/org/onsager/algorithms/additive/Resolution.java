package org.onsager.algorithms.additive;

import org.onsager.scorer.model.Feature;
import org.onsager.scorer.model.Layout;

/**
 * How fine the tables are.
 *
 * @param knots of a curve
 * @param pairKnots on each side of a pair
 * @param directions that a pair may vary in
 */
record Resolution(int knots, int pairKnots, int directions) {
  /** The knots of all curves, which are factored together. */
  private static final int ALL_KNOTS = 800;

  /** Finer with more rows, and coarser with more numbers. */
  static Resolution of(double rows, Layout.Named layout, AdditiveOptions options) {
    long numbers = layout.features().stream().filter(Feature.Numeric.class::isInstance).count();
    boolean steps = options.steps();
    double knots = Math.min(rows / 12, ALL_KNOTS / (double) Math.max(1, numbers));
    return new Resolution(
        within(knots, 8, steps ? 48 : 100), steps ? 4 : 24, within(rows / 100, 30, 90));
  }

  private static int within(double value, int least, int most) {
    return (int) Math.max(least, Math.min(most, value));
  }
}
