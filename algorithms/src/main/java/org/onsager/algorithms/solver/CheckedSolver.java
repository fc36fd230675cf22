package org.onsager.algorithms.solver;

import java.util.Set;
import org.onsager.core.linear.LinearAlgebra;
import org.onsager.core.plugin.Spec;
import org.onsager.core.solver.Capability;
import org.onsager.core.solver.Control;
import org.onsager.core.solver.Problem;
import org.onsager.core.solver.Solution;
import org.onsager.core.solver.Solver;
import org.onsager.core.solver.Suitability;

/** Looks for {@link Separation} while a solver runs, and after it ends. */
final class CheckedSolver implements Solver {
  private final Solver solver;
  private final LinearAlgebra algebra;

  CheckedSolver(Solver solver, LinearAlgebra algebra) {
    this.solver = solver;
    this.algebra = algebra;
  }

  @Override
  public Suitability suitability(Problem problem) {
    return Suitability.of(solver, problem);
  }

  @Override
  public Set<Capability> capabilities() {
    return solver.capabilities();
  }

  @Override
  public Session open(Problem problem, Control control) {
    Capability.refusal(capabilities(), problem).ifPresent(refusal -> refusal.require(solver));
    Separation separation = new Separation(problem, algebra);
    return separation.isPossible()
        ? new Watched(problem, control, separation)
        : solver.open(problem, control);
  }

  @Override
  public Spec spec() {
    return solver.spec();
  }

  private final class Watched implements Session {
    private final Session session;
    private final Separation separation;
    private final double tolerance;
    private double lambda;
    private int nextLook;

    Watched(Problem problem, Control control, Separation separation) {
      this.separation = separation;
      this.tolerance = control.tolerance();
      this.session =
          solver.open(
              problem,
              control.withListener(
                  (iteration, coefficients, residual) ->
                      control.listener().proceed(iteration, coefficients, residual)
                          && !escapes(iteration, coefficients)));
    }

    private boolean escapes(int iteration, double[] coefficients) {
      if (iteration < nextLook) {
        return false;
      }
      nextLook = iteration + 1 + iteration / 2;
      return separation.isComplete(lambda, coefficients);
    }

    @Override
    public Solution solve(double lambda) {
      this.lambda = lambda;
      this.nextLook = 4;
      Solution solution = session.solve(lambda);
      double[] last = solution.last().coefficients();
      return separation.isComplete(lambda, last)
              || separation.isPartial(lambda, solution.last(), tolerance)
          ? solution.with(Solution.Status.NO_FINITE_OPTIMUM)
          : solution;
    }
  }
}
