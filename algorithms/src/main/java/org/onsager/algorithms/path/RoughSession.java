package org.onsager.algorithms.path;

import java.util.function.Function;
import org.onsager.core.solver.Control;
import org.onsager.core.solver.Solution;
import org.onsager.core.solver.Solver;

/**
 * Solves no further than a held-out score can tell, which is all that a fold's fits are for. A
 * solve ends once its residual is far below both the sampling noise of a gradient and where it
 * began.
 */
final class RoughSession implements Solver.Session, Control.Listener {

  private static final double REDUCTION = 0.03;

  /**
   * At a kink the objective is right to about a tenth of the residual, so more of that may remain.
   */
  private static final double KINK_FACTOR = 7;

  private static final double KINK_RESIDUAL = 2e-3;

  private final Control.Listener watcher;
  private final double ceiling;
  private final Solver.Session session;
  private double enough;
  private boolean reached;

  RoughSession(Control control, double ceiling, Function<Control, Solver.Session> opener) {
    this.watcher = control.listener();
    this.ceiling = ceiling;
    this.session = opener.apply(control.withListener(this));
  }

  @Override
  public boolean proceed(int iteration, double[] coefficients, double residual) {
    if (!watcher.proceed(iteration, coefficients, residual)) {
      enough = 0;
      return false;
    }
    if (Double.isNaN(enough)) {
      // The method of multipliers first reports after a round, which has left the start behind.
      enough =
          iteration == 0
              ? Math.min(ceiling, REDUCTION * residual)
              : Math.min(KINK_RESIDUAL, KINK_FACTOR * ceiling);
    }
    reached = residual <= enough;
    return !reached;
  }

  @Override
  public Solution solve(double lambda) {
    enough = Double.NaN;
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
