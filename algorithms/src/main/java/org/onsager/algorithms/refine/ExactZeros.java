package org.onsager.algorithms.refine;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.onsager.core.function.Regularizer;
import org.onsager.core.linear.LinearAlgebra;
import org.onsager.core.linear.Vectors;
import org.onsager.core.solver.Candidate;
import org.onsager.core.solver.Optimality;
import org.onsager.core.solver.Problem;
import org.onsager.core.solver.Scales;

/**
 * Where a gradient just balances a penalty's kink, as ties make it do, a solver can end a rounding
 * error away from 0. Such coefficients become 0 if the point then still passes the test of
 * optimality.
 */
final class ExactZeros {
  /**
   * Shares of the predictions' size beneath which a coefficient is tried at 0, the boldest first.
   */
  private static final double[] SHARES = {1e-6, 1e-8, 1e-10, 1e-13};

  private final Problem problem;
  private final Scales scales;
  private final LinearAlgebra algebra;
  private final boolean kinked;
  private @Nullable Optimality optimality;

  ExactZeros(Problem problem, Scales scales, LinearAlgebra algebra) {
    Regularizer regularizer = problem.penalty().regularizer();
    this.problem = problem;
    this.scales = scales;
    this.algebra = algebra;
    this.kinked = regularizer.kinkAtZero(1) > 0 || regularizer.kinkAtZero(-1) > 0;
  }

  /** An optimum to this tolerance, with zeros for its negligible coefficients. */
  Candidate of(Candidate point, double lambda, double tolerance) {
    double[] x = point.coefficients();
    if (!kinked || !hasTiny(x) || problem.penalty().regularizer().vanishesAt(lambda)) {
      return point;
    }
    optimality = optimality == null ? new Optimality(problem, algebra) : optimality;
    double[] norms = optimality.columnNorms();
    double[] tried = x;
    for (double share : SHARES) {
      double negligible = Math.min(share, 100 * tolerance) * scales.prediction();
      double[] zeroed =
          Vectors.of(
              x.length,
              j ->
                  problem.penalty().factor(j) > 0
                          && Math.abs(x[j]) * norms[j] <= negligible
                          && x[j] != 0
                      ? 0
                      : x[j]);
      if (!Arrays.equals(zeroed, tried) && !Arrays.equals(zeroed, x)) {
        Candidate judged = optimality.judge(lambda, zeroed, point.duals());
        if (judged.optimality() <= tolerance) {
          return judged;
        }
        tried = zeroed;
      }
    }
    return point;
  }

  /** A first look, which does not read the matrix for the columns' sizes. */
  private boolean hasTiny(double[] x) {
    double tiny = SHARES[0] * scales.prediction();
    for (int j = 0; j < x.length; j++) {
      if (x[j] != 0 && Math.abs(x[j]) <= tiny && problem.penalty().factor(j) > 0) {
        return true;
      }
    }
    return false;
  }
}
