package org.onsager.algorithms.solver;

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

/** Plain proximal gradient descent with backtracking: the slow, obvious method. */
public final class GradientDescent extends BuiltInSolver {
  private static final String NAME = "gradient-descent";

  /** A solver whose products run on the given back end. */
  public GradientDescent(LinearAlgebra algebra) {
    super(algebra, Capability.NON_QUADRATIC_LOSS, Capability.BOUNDS, Capability.MATRIX_FREE);
  }

  @Override
  public Suitability suitability(Problem problem) {
    return refusal(problem).orElse(Suitability.LAST_RESORT);
  }

  @Override
  Session start(Problem problem, Control control) {
    return new ProximalGradient(problem, false, control, spec(), algebra);
  }

  @Override
  public Spec spec() {
    return Spec.of(NAME);
  }

  /** Registers {@code gradient-descent}. */
  public static final class Factory extends Provider<Solver> {
    /** Called by the service loader. */
    public Factory() {
      super(Solver.KIND, NAME, "Proximal gradient descent, for differentiable losses");
    }

    @Override
    public Solver create(Parameters parameters, Context context) {
      return new GradientDescent(context.algebra());
    }
  }
}
