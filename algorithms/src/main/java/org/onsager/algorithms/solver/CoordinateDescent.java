package org.onsager.algorithms.solver;

import org.onsager.algorithms.newton.ProximalNewton;
import org.onsager.algorithms.newton.RowObjective;
import org.onsager.core.linear.LinearAlgebra;
import org.onsager.core.plugin.Context;
import org.onsager.core.plugin.Parameters;
import org.onsager.core.plugin.Provider;
import org.onsager.core.plugin.Spec;
import org.onsager.core.solver.Capability;
import org.onsager.core.solver.Control;
import org.onsager.core.solver.Problem;
import org.onsager.core.solver.Solver;
import org.onsager.core.solver.Suitability;

/**
 * Cyclic coordinate descent on a working set, with Anderson extrapolation. A loss that is not
 * quadratic is replaced by a sequence of quadratic models. Nothing is factored.
 */
public final class CoordinateDescent extends BuiltInSolver {
  private static final String NAME = "coordinate-descent";

  /** A solver whose products run on the given back end. */
  public CoordinateDescent(LinearAlgebra algebra) {
    super(algebra, Capability.NON_QUADRATIC_LOSS, Capability.BOUNDS, Capability.BLOCKS);
  }

  @Override
  public Suitability suitability(Problem problem) {
    return refusal(problem).orElse(Suitability.LAST_RESORT);
  }

  @Override
  Session start(Problem problem, Control control) {
    return new ProximalNewton(
        new RowObjective(problem, algebra),
        problem.penalty(),
        problem.start(),
        false,
        control,
        spec(),
        algebra);
  }

  @Override
  public Spec spec() {
    return Spec.of(NAME);
  }

  /** Registers {@code coordinate-descent}. */
  public static final class Factory extends Provider<Solver> {
    /** Called by the service loader. */
    public Factory() {
      super(Solver.KIND, NAME, "Working-set coordinate descent, for differentiable losses");
    }

    @Override
    public Solver create(Parameters parameters, Context context) {
      return new CoordinateDescent(context.algebra());
    }
  }
}
