package org.onsager.algorithms.fit;

import java.util.List;
import org.onsager.core.NoAnswerException;
import org.onsager.core.solver.Solution;

/** The result of fitting at one λ. */
public final class Fit {
  private final double lambda;
  private final Solution solution;
  private final Standardization standardization;

  Fit(double lambda, Solution solution, Standardization standardization) {
    this.lambda = lambda;
    this.solution = solution;
    this.standardization = standardization;
  }

  /** The strength of the penalty that it was solved for. */
  public double lambda() {
    return lambda;
  }

  /**
   * The solver's account, on the standardised scale: status, objective, optimality and iterations.
   */
  public Solution solution() {
    return solution;
  }

  /**
   * The fitted model.
   *
   * @throws NoAnswerException if the solver did not converge
   */
  public LinearModel model() {
    return standardization.restore(solution.optimum().coefficients());
  }

  /**
   * The coefficients on the scale that the penalty saw, one per original column, which makes their
   * sizes comparable if the columns were standardised.
   *
   * @throws NoAnswerException if the solver did not converge
   */
  public double[] standardizedCoefficients() {
    return standardization.spread(solution.optimum().coefficients());
  }

  /** The columns that were left out, with coefficient 0, because they do not vary. */
  public List<Integer> constantColumns() {
    return standardization.constantColumns();
  }
}
