package org.onsager.algorithms.solver;

import org.onsager.algorithms.passing.ScalarMessagePassing;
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
 * Approximate message passing, for a quadratic loss. A step costs two products and nothing is
 * factored, but it converges only where the matrix is like one of independent entries.
 */
public final class Amp extends BuiltInSolver {
  private static final String NAME = "amp";

  /** A solver whose products run on the given back end. */
  public Amp(LinearAlgebra algebra) {
    super(algebra, Capability.MATRIX_FREE);
  }

  @Override
  public Suitability suitability(Problem problem) {
    return refusal(problem).orElse(Suitability.LAST_RESORT);
  }

  @Override
  Session start(Problem problem, Control control) {
    return new ScalarMessagePassing(problem, control, spec(), algebra);
  }

  @Override
  public Spec spec() {
    return Spec.of(NAME);
  }

  /** Registers {@code amp}. */
  public static final class Factory extends Provider<Solver> {
    /** Called by the service loader. */
    public Factory() {
      super(
          Solver.KIND,
          NAME,
          "Approximate message passing, for a quadratic loss and independent entries");
    }

    @Override
    public Solver create(Parameters parameters, Context context) {
      return new Amp(context.algebra());
    }
  }
}
