package org.onsager.algorithms.path;

import java.util.function.Function;
import org.onsager.core.solver.Control;
import org.onsager.core.solver.Solver;

/**
 * The work that may be spared, all from the tolerance of a {@link
 * org.onsager.core.validation.Tuner}.
 *
 * @param tolerance the share of its standard error by which a risk may be off
 */
public record Shortcuts(double tolerance) {
  public static final Shortcuts NONE = new Shortcuts(0);

  /** On fewer cells, the exact work takes no time worth saving. */
  private static final int MIN_CELLS = 20_000;

  /** With few rows, their noise alone would allow too rough a solve. */
  private static final double MOST_RESIDUAL = 2e-3;

  public static Shortcuts of(double tolerance, double cells) {
    return cells < MIN_CELLS ? NONE : new Shortcuts(tolerance);
  }

  public boolean any() {
    return tolerance > 0;
  }

  /**
   * Every so many values of λ are solved. At a tolerance of 0.1 that changes λ by a fifth, over
   * which a path is all but straight, or doubles it where the risk has stopped changing.
   */
  int stride(boolean flat) {
    return 1 + (int) Math.round((flat ? 100 : 20) * Math.min(tolerance, 0.25));
  }

  /**
   * A fold's session, whose residual may stay a small share of the 1/√n that noise alone would give
   * the true model.
   */
  public Solver.Session open(Control control, int rows, Function<Control, Solver.Session> opener) {
    return any()
        ? new RoughSession(
            control, Math.min(MOST_RESIDUAL, 1.4 * tolerance / Math.sqrt(rows)), opener)
        : opener.apply(control);
  }

  /** How many rows give leave-one-out's correction to the training error closely enough. */
  public double sample(int columns) {
    return Math.rint(Math.max(100 / tolerance, 5.0 * columns) / tolerance);
  }
}
