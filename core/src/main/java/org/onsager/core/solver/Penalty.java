package org.onsager.core.solver;

import org.jspecify.annotations.Nullable;
import org.onsager.core.InvalidInputException;
import org.onsager.core.function.PiecewiseQuadratic;
import org.onsager.core.function.Regularizer;
import org.onsager.core.linear.Vectors;
import org.onsager.core.plugin.Range;

/**
 * The term Σⱼ cⱼ f(xⱼ). A factor of 0 frees its coefficient altogether, also from a constraint such
 * as x ≥ 0; a strength λ of 0 keeps the constraint.
 */
public final class Penalty {
  private final Regularizer regularizer;
  private final double[] factors;
  private final double atZero;
  private final @Nullable PiecewiseQuadratic pieces;

  /** Applies f to each column with its own factor cⱼ ≥ 0. The factors are copied. */
  public Penalty(Regularizer regularizer, double[] factors) {
    for (int j = 0; j < factors.length; j++) {
      if (!Range.NON_NEGATIVE.contains(factors[j])) {
        throw new InvalidInputException(
            "Penalty factor " + (j + 1) + " must be zero or more, not " + factors[j] + ".");
      }
    }
    this.regularizer = regularizer;
    this.factors = factors.clone();
    this.atZero = regularizer.value(0);
    this.pieces = regularizer.pieces().orElse(null);
  }

  /** The function f that all columns share. */
  public Regularizer regularizer() {
    return regularizer;
  }

  /** The number of columns, free ones included. */
  public int size() {
    return factors.length;
  }

  /** The factor cⱼ, which is 0 for a free column. */
  public double factor(int column) {
    return factors[column];
  }

  /** The penalty on some of the columns. */
  public Penalty select(int[] columns) {
    return new Penalty(regularizer, Vectors.select(factors, columns));
  }

  /** The allowed coefficients nearest to zero. */
  public double[] origin() {
    return Vectors.of(size(), j -> prox(j, 0, 0));
  }

  /** Σⱼ cⱼ f(xⱼ), not yet multiplied by λ. */
  public double value(double[] coefficients) {
    double sum = 0;
    for (int j = 0; j < factors.length; j++) {
      if (coefficients[j] != 0 || atZero != 0) {
        sum += value(j, coefficients[j]);
      }
    }
    return sum;
  }

  /** cⱼf(x) for one column. */
  public double value(int column, double coefficient) {
    return factors[column] == 0
        ? 0
        : factors[column] * (coefficient == 0 ? atZero : regularizer.value(coefficient));
  }

  /** The proximal map of one column's term; the step includes λ. */
  public double prox(int column, double point, double step) {
    return factors[column] == 0 ? point : regularizer.prox(point, step * factors[column]);
  }

  /** The proximal map of every column's term and its slope, written to the last two arrays. */
  public void prox(double[] points, double[] steps, double[] results, double[] slopes) {
    regularizer.prox(points, Vectors.product(steps, factors), results, slopes);
    for (int j = 0; j < factors.length; j++) {
      if (factors[j] == 0) {
        results[j] = points[j];
        slopes[j] = 1;
      }
    }
  }

  /**
   * How far −gradient is from being a slope of λcⱼf at the coefficient; 0 at an optimum.
   *
   * @param step a typical change of the coefficient per unit of gradient. It matters only for a
   *     penalty without pieces, whose slopes have to be read off its proximal map.
   */
  public double violation(
      int column, double lambda, double coefficient, double gradient, double step) {
    if (factors[column] == 0) {
      return Math.abs(gradient);
    }
    double strength = lambda * factors[column];
    if (pieces == null) {
      return Math.abs(
              coefficient - regularizer.prox(coefficient - step * gradient, step * strength))
          / step;
    }
    double least = gradient + scale(strength, pieces.slopeBefore(coefficient));
    double most = gradient + scale(strength, pieces.slopeAfter(coefficient));
    return Math.max(0, Math.max(least, -most));
  }

  private static double scale(double strength, double slope) {
    return Double.isInfinite(slope) ? slope : strength * slope;
  }
}
