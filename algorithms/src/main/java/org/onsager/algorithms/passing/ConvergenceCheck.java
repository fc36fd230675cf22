package org.onsager.algorithms.passing;

import java.util.Optional;
import java.util.function.Supplier;
import org.onsager.core.linear.Matrix;
import org.onsager.core.plugin.Spec;
import org.onsager.core.solver.Candidate;
import org.onsager.core.solver.Control;
import org.onsager.core.solver.Optimality;
import org.onsager.core.solver.Problem;
import org.onsager.core.solver.Solution;

/**
 * Decides when message passing stops. The true optimality residual costs products with the matrix,
 * which a matrix-free operator pays for in memory, so it is computed only when the iteration's own
 * disagreement, scaled by their last known ratio, says that it may be small enough.
 */
final class ConvergenceCheck {
  private static final int LONGEST_SILENCE = 100;

  private final Optimality optimality;
  private final Control control;
  private final Spec name;
  private final double lambda;
  private final int iterationLimit;
  private double ratio;

  ConvergenceCheck(
      Problem problem,
      Optimality optimality,
      Control control,
      Spec name,
      double lambda,
      int iterationLimit) {
    this.optimality = optimality;
    this.control = control;
    this.name = name;
    this.lambda = lambda;
    this.iterationLimit = iterationLimit;
    // A column of a random matrix sees this share of an error in the predictions.
    // Where a look costs more than an iteration, it is better taken late than twice.
    this.ratio = (problem.design() instanceof Matrix ? 10 : 50) / Math.sqrt(problem.rows());
  }

  /**
   * The solution, if the iteration should end here.
   *
   * @param disagreement what is left of the iteration's own residual, relative to the predictions
   */
  Optional<Solution> decide(
      int iteration, double[] coefficients, Supplier<double[]> duals, double disagreement) {
    double residual = ratio * disagreement;
    Candidate judged = null;
    if (residual <= control.tolerance() || iteration % LONGEST_SILENCE == 0) {
      judged = optimality.judge(lambda, coefficients, duals.get());
      residual = judged.optimality();
      ratio = disagreement > 0 && residual > 0 ? residual / disagreement : ratio;
    }
    Optional<Solution.Status> verdict =
        control.verdict(
            iteration, coefficients, disagreement < 1e30 ? residual : Double.NaN, iterationLimit);
    if (verdict.isEmpty()) {
      return Optional.empty();
    }
    Candidate last = judged != null ? judged : optimality.judge(lambda, coefficients, duals.get());
    Solution.Status status =
        last.optimality() <= control.tolerance() ? Solution.Status.CONVERGED : verdict.get();
    return Optional.of(new Solution(status, last, iteration, name));
  }
}
