package org.onsager.algorithms.solver;

import org.onsager.core.linear.LinearAlgebra;
import org.onsager.core.plugin.SimpleProvider;
import org.onsager.core.solver.Capability;
import org.onsager.core.solver.Control;
import org.onsager.core.solver.Problem;
import org.onsager.core.solver.Solver;

/** Plain proximal gradient descent with backtracking: the slow, obvious method. */
public final class GradientDescent extends BuiltInSolver {
  private static final String NAME = "gradient-descent";

  /** A solver whose products run on the given back end. */
  public GradientDescent(LinearAlgebra algebra) {
    super(NAME, algebra, Capability.NON_QUADRATIC_LOSS, Capability.BOUNDS, Capability.MATRIX_FREE);
  }

  @Override
  Session start(Problem problem, Control control) {
    return new ProximalGradient(problem, false, control, spec(), algebra);
  }

  /** Registers {@code gradient-descent}. */
  public static final class Factory extends SimpleProvider<Solver> {
    /** Called by the service loader. */
    public Factory() {
      super(
          Solver.KIND,
          NAME,
          "Proximal gradient descent, for differentiable losses",
          (parameters, context) -> new GradientDescent(context.algebra()));
    }
  }
}
