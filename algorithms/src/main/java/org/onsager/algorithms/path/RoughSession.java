package org.onsager.algorithms.path;

import java.util.function.Function;
import org.onsager.core.solver.Control;
import org.onsager.core.solver.Solution;
import org.onsager.core.solver.Solver;

/** Solves no further than a held-out score can tell, which is all that a fold's fits are for. */
final class RoughSession implements Solver.Session, Control.Listener {
  private final Control.Listener watcher;
  private final double enough;
  private final Solver.Session session;
  private boolean reached;

  RoughSession(Control control, double enough, Function<Control, Solver.Session> opener) {
    this.watcher = control.listener();
    this.enough = enough;
    this.session = opener.apply(control.withListener(this));
  }

  @Override
  public boolean proceed(int iteration, double[] coefficients, double residual) {
    if (!watcher.proceed(iteration, coefficients, residual)) {
      reached = false;
      return false;
    }
    reached = residual <= enough;
    return !reached;
  }

  @Override
  public Solution solve(double lambda) {
    reached = false;
    Solution solution = session.solve(lambda);
    if (solution.status() != Solution.Status.CANCELLED || !reached) {
      return solution;
    }
    // What was reached may have been a stage on the way to this λ.
    return solution.last().optimality() > enough
        ? solve(lambda)
        : solution.with(Solution.Status.CONVERGED);
  }
}
