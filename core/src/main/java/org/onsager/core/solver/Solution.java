package org.onsager.core.solver;

import org.onsager.core.NoAnswerException;
import org.onsager.core.Numbers;
import org.onsager.core.plugin.Spec;

/**
 * How a solve ended.
 *
 * @param last the last point, which is an answer only if the status says so
 * @param solver the solver that did the work
 */
public record Solution(Status status, Candidate last, int iterations, Spec solver) {
  /** Why the solver stopped. */
  public enum Status {
    /** The optimality residual is within the tolerance. */
    CONVERGED,
    /** The iterations ran out first. */
    ITERATION_LIMIT,
    /** No step makes further progress in double precision. */
    STALLED,
    /** The iterates blew up. */
    DIVERGED,
    /** The objective keeps falling as the coefficients grow. */
    NO_FINITE_OPTIMUM,
    /** The listener asked to stop. */
    CANCELLED
  }

  /** The same solve, under another verdict. */
  public Solution with(Status verdict) {
    return new Solution(verdict, last, iterations, solver);
  }

  /** The same solve at these coefficients and duals, with its objective and optimality kept. */
  public Solution at(double[] coefficients, double[] duals) {
    Candidate moved = new Candidate(coefficients, duals, last.objective(), last.optimality());
    return new Solution(status, moved, iterations, solver);
  }

  /** Whether the last point is an answer. */
  public boolean converged() {
    return status == Status.CONVERGED;
  }

  /**
   * The optimum.
   *
   * @throws NoAnswerException if it was not reached
   */
  public Candidate optimum() {
    if (!converged()) {
      throw new NoAnswerException(explanation());
    }
    return last;
  }

  /** The status as a sentence for the user. */
  public String explanation() {
    String who = "The solver '" + solver + "' ";
    String where =
        " after "
            + iterations
            + " iterations, at optimality "
            + Numbers.rounded(last.optimality(), 2)
            + ".";
    return switch (status) {
      case CONVERGED -> who + "converged" + where;
      case ITERATION_LIMIT -> who + "did not converge: it reached its limit" + where;
      case STALLED ->
          who
              + "did not converge: it stalled"
              + where
              + " Rounding hides any further progress, as it can where columns are nearly collinear"
              + " or a few rows far outweigh the rest.";
      case DIVERGED -> who + "did not converge: it diverged after " + iterations + " iterations.";
      case CANCELLED -> who + "was cancelled" + where;
      case NO_FINITE_OPTIMUM ->
          "There is no finite optimum: the data are separable, wholly or in part, so the loss keeps"
              + " falling as unpenalised coefficients grow. Add a penalty, such as ridge with a"
              + " positive lambda.";
    };
  }
}
