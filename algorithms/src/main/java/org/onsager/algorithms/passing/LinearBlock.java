package org.onsager.algorithms.passing;

import java.util.function.Supplier;
import org.onsager.core.linear.Factored;
import org.onsager.core.linear.LinearAlgebra;
import org.onsager.core.solver.Problem;

/**
 * The regularised solve x = (Q·S + P·AᵀWA)⁻¹(S h + AᵀW k), for any Q and P, from one spectral
 * decomposition. W holds the rows' weights and S the columns' units.
 */
interface LinearBlock {
  /** An operator that brings its own singular basis has no units. */
  static LinearBlock of(Problem problem, double[] units, LinearAlgebra algebra) {
    return VectorMessagePassing.hasBasis(problem)
        ? new FactoredBlock((Factored) problem.design(), problem.weights()[0], algebra)
        : new GramBlock(problem.design().toMatrix(algebra), problem.weights(), units, algebra);
  }

  /** The min(rows, columns) leading eigenvalues e of S⁻¹AᵀWA. */
  double[] eigenvalues();

  /** The diagonal of S. */
  double[] units();

  /**
   * The output field k in the form that {@link #solve} takes, so a constant one is prepared once.
   */
  double[] prepare(double[] outputField);

  Estimate solve(
      double signalPrecision, double[] signalField, double outputPrecision, double[] prepared);

  /** x, and the way to A x, which VAMP never needs. */
  record Estimate(double[] signal, Supplier<double[]> output) {}
}
