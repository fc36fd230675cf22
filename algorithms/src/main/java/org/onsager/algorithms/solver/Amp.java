package org.onsager.algorithms.solver;

import org.onsager.algorithms.passing.ScalarMessagePassing;
import org.onsager.core.linear.LinearAlgebra;
import org.onsager.core.plugin.SimpleProvider;
import org.onsager.core.solver.Capability;
import org.onsager.core.solver.Control;
import org.onsager.core.solver.Problem;
import org.onsager.core.solver.Solver;

/**
 * Approximate message passing, for a quadratic loss. A step costs two products and nothing is
 * factored, but it converges only where the matrix is like one of independent entries.
 */
public final class Amp extends BuiltInSolver {
  private static final String NAME = "amp";

  /** A solver whose products run on the given back end. */
  public Amp(LinearAlgebra algebra) {
    super(NAME, algebra, Capability.MATRIX_FREE);
  }

  @Override
  Session start(Problem problem, Control control) {
    return new ScalarMessagePassing(problem, control, spec(), algebra);
  }

  /** Registers {@code amp}. */
  public static final class Factory extends SimpleProvider<Solver> {
    /** Called by the service loader. */
    public Factory() {
      super(
          Solver.KIND,
          NAME,
          "Approximate message passing, for a quadratic loss and independent entries",
          (parameters, context) -> new Amp(context.algebra()));
    }
  }
}
