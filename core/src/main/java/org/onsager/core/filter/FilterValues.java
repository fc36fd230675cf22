package org.onsager.core.filter;

import java.util.function.Supplier;
import org.onsager.core.InvalidInputException;
import org.onsager.core.concurrent.Cancellation;
import org.onsager.core.linear.Vectors;

/**
 * The scalar functions of an iterative filter, at many eigenvalues at once and for t = 1, 2, … in
 * turn.
 */
public final class FilterValues {
  private FilterValues() {}

  /** g_t(σ): the iteration from 0 towards 1/σ. */
  public static Supplier<double[]> gains(
      IterativeFilter filter, double step, double[] eigenvalues) {
    return requireFixed(filter)
        .iterates(new Diagonal(eigenvalues, 1), step, new double[eigenvalues.length]);
  }

  /** r_t(σ): the iteration from 1 towards 0, which keeps its digits where 1 − σ·g(σ) has none. */
  public static Supplier<double[]> residuals(
      IterativeFilter filter, double step, double[] eigenvalues) {
    return requireFixed(filter)
        .iterates(new Diagonal(eigenvalues, 0), step, Vectors.filled(eigenvalues.length, 1));
  }

  /** For a message, what a filter does that is not {@link IterativeFilter#isFixed fixed}. */
  public static String whyNotFixed(IterativeFilter filter) {
    return filter instanceof StochasticFilter ? "samples its rows" : "adapts to the data";
  }

  private static IterativeFilter requireFixed(IterativeFilter filter) {
    if (!filter.isFixed()) {
      throw InvalidInputException.of(
          "'%s' %s, so it has no fixed filter g(σ) to work from.",
          filter.spec(), whyNotFixed(filter));
    }
    return filter;
  }

  private record Diagonal(double[] eigenvalues, double target) implements Landscape {
    @Override
    public double[] gradient(double[] point) {
      Cancellation.check();
      double[] gradient = new double[point.length];
      for (int k = 0; k < gradient.length; k++) {
        // Subnormal numbers are slow, and count for nothing here.
        gradient[k] = Math.abs(point[k]) < 1e-290 ? -target : eigenvalues[k] * point[k] - target;
      }
      return gradient;
    }

    @Override
    public double[] curvature(double[] direction) {
      return Vectors.product(eigenvalues, direction);
    }

    @Override
    public double dot(double[] a, double[] b) {
      return Vectors.sum(Vectors.product(a, b));
    }
  }
}
