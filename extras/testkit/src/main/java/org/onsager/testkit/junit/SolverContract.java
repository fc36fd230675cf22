package org.onsager.testkit.junit;

import org.onsager.core.solver.Solver;

/** Tests solvers against the laws of their kind. */
public abstract class SolverContract extends Contract<Solver> {
  /** For a test class, which supplies the examples and inherits the tests. */
  protected SolverContract() {}
}
