package org.onsager.testkit.junit;

import java.util.List;
import org.onsager.core.plugin.Context;
import org.onsager.core.solver.Solver;
import org.onsager.testkit.Law;
import org.onsager.testkit.Laws;

/** Tests solvers against {@link Laws#ofSolver}. */
public abstract class SolverContract extends Contract<Solver> {
  /** For a test class, which supplies the examples and inherits the tests. */
  protected SolverContract() {}

  @Override
  final List<Law> laws(Solver example, Context context) {
    return Laws.ofSolver(example, context);
  }
}
