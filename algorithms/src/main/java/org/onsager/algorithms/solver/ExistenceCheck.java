package org.onsager.algorithms.solver;

import org.onsager.core.linear.LinearAlgebra;
import org.onsager.core.solver.Solver;

/**
 * Makes any solver report a problem with no finite optimum as such. On separable data a gradient
 * can be made as small as one likes, so the optimality residual alone cannot tell.
 */
public final class ExistenceCheck {
  private ExistenceCheck() {}

  /** The same solver, under the same name, with the check. */
  public static Solver around(Solver solver, LinearAlgebra algebra) {
    return new CheckedSolver(solver, algebra);
  }
}
