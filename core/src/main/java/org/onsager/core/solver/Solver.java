package org.onsager.core.solver;

import org.onsager.core.InvalidInputException;
import org.onsager.core.plugin.Kind;
import org.onsager.core.plugin.Plugin;

/**
 * Minimises a {@link Problem}. It asks the loss, penalty and matrix for capabilities, never for
 * names.
 */
public interface Solver extends Plugin {
  /** The extension point, under which a catalogue lists each {@code solver} by name. */
  Kind<Solver> KIND = new Kind<>("solver", Solver.class);

  /**
   * Whether and how well this solver can take the problem. Cheap: it does not read the matrix's
   * entries.
   */
  Suitability suitability(Problem problem);

  /**
   * Prepares to solve the problem at one λ or many.
   *
   * @throws InvalidInputException if this solver refuses the problem
   */
  Session open(Problem problem, Control control);

  /** Solves the problem at one λ. */
  default Solution solve(Problem problem, double lambda, Control control) {
    return open(problem, control).solve(lambda);
  }

  /**
   * A solver at work on one problem. It keeps factorisations and warm starts, so it belongs to one
   * thread.
   */
  @FunctionalInterface
  interface Session {
    /** Solves at a finite λ ≥ 0. */
    Solution solve(double lambda);
  }
}
