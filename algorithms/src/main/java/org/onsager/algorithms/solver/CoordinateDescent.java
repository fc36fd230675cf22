package org.onsager.algorithms.solver;

import org.onsager.core.linear.LinearAlgebra;
import org.onsager.core.plugin.SimpleProvider;
import org.onsager.core.solver.Capability;
import org.onsager.core.solver.Control;
import org.onsager.core.solver.Problem;
import org.onsager.core.solver.Solver;

/**
 * Cyclic coordinate descent on a working set, with Anderson extrapolation. A loss that is not
 * quadratic is replaced by a sequence of quadratic models. Nothing is factored.
 */
public final class CoordinateDescent extends BuiltInSolver {
  private static final String NAME = "coordinate-descent";

  /** A solver whose products run on the given back end. */
  public CoordinateDescent(LinearAlgebra algebra) {
    super(NAME, algebra, Capability.NON_QUADRATIC_LOSS, Capability.BOUNDS, Capability.BLOCKS);
  }

  @Override
  Session start(Problem problem, Control control) {
    return proximalNewton(problem, control, false);
  }

  /** Registers {@code coordinate-descent}. */
  public static final class Factory extends SimpleProvider<Solver> {
    /** Called by the service loader. */
    public Factory() {
      super(
          Solver.KIND,
          NAME,
          "Working-set coordinate descent, for differentiable losses",
          (parameters, context) -> new CoordinateDescent(context.algebra()));
    }
  }
}
