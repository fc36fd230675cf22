package org.onsager.core.solver;

import java.util.Set;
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
   * What this solver handles; it is never handed a problem that needs more. The default leaves the
   * loss and the matrix for {@link #suitability} to judge, and never gains a capability.
   */
  default Set<Capability> capabilities() {
    return Set.of(
        Capability.NON_QUADRATIC_LOSS, Capability.NON_DIFFERENTIABLE_LOSS, Capability.MATRIX_FREE);
  }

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
    Capability.refusal(capabilities(), problem).ifPresent(refusal -> refusal.require(this));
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
