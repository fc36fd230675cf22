package org.onsager.algorithms.solver;

import java.util.Optional;
import java.util.Set;
import org.onsager.algorithms.newton.ProximalNewton;
import org.onsager.algorithms.newton.RowObjective;
import org.onsager.core.linear.LinearAlgebra;
import org.onsager.core.plugin.Spec;
import org.onsager.core.solver.Capability;
import org.onsager.core.solver.Control;
import org.onsager.core.solver.Problem;
import org.onsager.core.solver.Solver;
import org.onsager.core.solver.Suitability;

/**
 * What the built-in solvers share: a name, a back end, and the checks made before any iteration.
 */
abstract class BuiltInSolver implements Solver {
  final LinearAlgebra algebra;
  private final String name;
  private final Set<Capability> capabilities;

  BuiltInSolver(String name, LinearAlgebra algebra, Capability... capabilities) {
    this.name = name;
    this.algebra = algebra;
    this.capabilities = Set.of(capabilities);
  }

  @Override
  public final Set<Capability> capabilities() {
    return capabilities;
  }

  @Override
  public Spec spec() {
    return Spec.of(name);
  }

  /** Unless a solver claims more, it is chosen only when no other takes the problem. */
  @Override
  public Suitability suitability(Problem problem) {
    return refusal(problem).orElse(Suitability.LAST_RESORT);
  }

  /** The refusal, if the problem needs a capability that this solver lacks. */
  final Optional<Suitability> refusal(Problem problem) {
    return Capability.refusal(capabilities, problem);
  }

  /** Starts work on a problem that this solver accepts. */
  abstract Session start(Problem problem, Control control);

  @Override
  public final Session open(Problem problem, Control control) {
    suitability(problem).require(this);
    Session session = start(problem, control);
    return lambda -> session.solve(Problem.requireLambda(lambda));
  }

  /** Proximal Newton on the problem's rows; see {@link ProximalNewton} for {@code exact}. */
  final Session proximalNewton(Problem problem, Control control, boolean exact) {
    RowObjective rows = new RowObjective(problem, algebra);
    return new ProximalNewton(
        rows, problem.penalty(), problem.start(), exact, control, spec(), algebra);
  }

  static Optional<Suitability> refusalUnless(boolean met, String reason) {
    return met ? Optional.empty() : Optional.of(Suitability.refused(reason));
  }

  @Override
  public String toString() {
    return spec().toString();
  }
}
