package org.onsager.algorithms.solver;

import org.onsager.core.linear.LinearAlgebra;
import org.onsager.core.linear.Matrix;
import org.onsager.core.plugin.SimpleProvider;
import org.onsager.core.solver.Capability;
import org.onsager.core.solver.Control;
import org.onsager.core.solver.Problem;
import org.onsager.core.solver.Solver;
import org.onsager.core.solver.Suitability;

/** Accelerated proximal gradient descent, restarted whenever its momentum points uphill. */
public final class Fista extends BuiltInSolver {
  private static final String NAME = "fista";

  /** A solver whose products run on the given back end. */
  public Fista(LinearAlgebra algebra) {
    super(NAME, algebra, Capability.NON_QUADRATIC_LOSS, Capability.BOUNDS, Capability.MATRIX_FREE);
  }

  @Override
  public Suitability suitability(Problem problem) {
    return refusal(problem)
        .orElse(problem.design() instanceof Matrix ? Suitability.LAST_RESORT : Suitability.CAPABLE);
  }

  @Override
  Session start(Problem problem, Control control) {
    return new ProximalGradient(problem, true, control, spec(), algebra);
  }

  /** Registers {@code fista}. */
  public static final class Factory extends SimpleProvider<Solver> {
    /** Called by the service loader. */
    public Factory() {
      super(
          Solver.KIND,
          NAME,
          "Accelerated proximal gradient with restarts, for differentiable losses",
          (parameters, context) -> new Fista(context.algebra()));
    }
  }
}
