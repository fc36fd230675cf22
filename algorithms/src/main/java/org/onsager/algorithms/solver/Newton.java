package org.onsager.algorithms.solver;

import org.onsager.core.function.Regularizer;
import org.onsager.core.linear.LinearAlgebra;
import org.onsager.core.plugin.SimpleProvider;
import org.onsager.core.solver.Capability;
import org.onsager.core.solver.Control;
import org.onsager.core.solver.Problem;
import org.onsager.core.solver.Solver;
import org.onsager.core.solver.Suitability;

/**
 * Proximal Newton on a working set. Coordinate descent finds the support of each quadratic model,
 * and Newton steps with an updated Cholesky factor solve it exactly.
 */
public final class Newton extends BuiltInSolver {
  private static final String NAME = "newton";

  /** A solver whose products and factorisations run on the given back end. */
  public Newton(LinearAlgebra algebra) {
    super(NAME, algebra, Capability.NON_QUADRATIC_LOSS, Capability.BOUNDS, Capability.BLOCKS);
  }

  @Override
  public Suitability suitability(Problem problem) {
    Regularizer regularizer = problem.penalty().regularizer();
    // A smooth penalty keeps every column, and a wide Hessian is then better handled through the
    // rows.
    boolean fullAndWide =
        problem.penalty().isSmooth() && problem.columns() > Math.max(100, 2 * problem.rows());
    boolean noExactSteps = regularizer.pieces().isEmpty() && regularizer.derivatives().isPresent();
    return refusal(problem)
        .orElse(fullAndWide || noExactSteps ? Suitability.CAPABLE : Suitability.PREFERRED);
  }

  @Override
  Session start(Problem problem, Control control) {
    return proximalNewton(problem, control, true);
  }

  /** Registers {@code newton}. */
  public static final class Factory extends SimpleProvider<Solver> {
    /** Called by the service loader. */
    public Factory() {
      super(
          Solver.KIND,
          NAME,
          "Proximal Newton on a working set, for differentiable losses",
          (parameters, context) -> new Newton(context.algebra()));
    }
  }
}
