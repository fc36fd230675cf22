package org.onsager.algorithms.refine;

import java.util.Arrays;
import java.util.Optional;
import org.onsager.core.linear.LinearAlgebra;
import org.onsager.core.linear.Vectors;
import org.onsager.core.solver.Candidate;
import org.onsager.core.solver.Control;
import org.onsager.core.solver.Optimality;
import org.onsager.core.solver.Problem;
import org.onsager.core.solver.Solution;
import org.onsager.core.solver.Solver;

/**
 * Iterative refinement for an unpenalised loss of the residual with a kink, which a solver resolves
 * only to a share of the labels' spread. Far from the kink a residual counts by its sign alone, so
 * the correction is a fit to the residuals cut off at a small size, whose spread is small too.
 */
final class ResidualRefit {
  /** Each cut-off is this share of the last, which is far more than a fit's error. */
  private static final double SHRINK = 1e-4;

  private ResidualRefit() {}

  /**
   * The corrected point. Empty if the problem is of another kind, or the point is not its optimum.
   *
   * @param labelRatio how many times smaller than the typical label those are that must be resolved
   */
  static Optional<Candidate> of(
      Solver solver,
      Control control,
      LinearAlgebra algebra,
      Problem problem,
      double lambda,
      Candidate first,
      double labelRatio) {
    if (problem.loss().derivatives().isPresent()
        || problem.penalty().isBounded()
        || !problem.penalty().regularizer().vanishesAt(lambda)) {
      return Optional.empty();
    }

    Optimality optimality = new Optimality(problem, algebra);
    double[] x = first.coefficients();
    double[] duals = first.duals();
    for (double share = SHRINK; share * labelRatio > SHRINK * 100; share *= SHRINK) {
      double cut = share * optimality.scales().prediction();
      double[] residuals =
          Arrays.stream(Vectors.plus(problem.labels(), -1, problem.predictions(x, algebra)))
              .map(residual -> Math.max(-cut, Math.min(cut, residual)))
              .toArray();
      Problem rest =
          new Problem(
              problem.design(),
              residuals,
              problem.weights(),
              new double[problem.rows()],
              problem.loss(),
              problem.penalty(),
              new double[x.length]);
      Solution correction = solver.open(rest, control).solve(lambda);
      if (!correction.converged()
          || Vectors.largest(rest.predictions(correction.last().coefficients(), algebra)) > cut) {
        return Optional.empty();
      }
      x = Vectors.plus(x, 1, correction.last().coefficients());
      duals = correction.last().duals();
    }
    return Optional.of(optimality.judge(lambda, x, duals))
        .filter(last -> last.optimality() <= control.tolerance());
  }
}
