package org.onsager.core.solver;

import java.util.Optional;
import java.util.OptionalInt;
import org.onsager.core.InvalidInputException;
import org.onsager.core.Numbers;
import org.onsager.core.concurrent.Cancellation;
import org.onsager.core.plugin.Range;

/**
 * When a solver stops, and who watches it.
 *
 * @param tolerance the {@link Optimality} residual to reach
 * @param maxIterations empty for the solver's own limit
 * @param seed for solvers that start at random
 */
public record Control(double tolerance, OptionalInt maxIterations, long seed, Listener listener) {
  /** A tolerance of 1e-8, the solver's own iteration limit, seed 0, and nobody watching. */
  public static final Control DEFAULT =
      new Control(1e-8, OptionalInt.empty(), 0, (iteration, coefficients, residual) -> true);

  /** Hears of every iteration, which is how traces, progress and cancellation work. */
  @FunctionalInterface
  public interface Listener {
    /**
     * Returns false to cancel the solve.
     *
     * @param coefficients the iterate, valid during this call only and not to be changed
     * @param residual the solver's latest measure of its distance from optimality
     */
    boolean proceed(int iteration, double[] coefficients, double residual);
  }

  /** Refuses a tolerance outside (0, 1), and a limit below one iteration. */
  public Control {
    if (!Range.open(0, 1).contains(tolerance)) {
      throw InvalidInputException.of(
          "The tolerance must lie between 0 and 1, not %s.", Numbers.exact(tolerance));
    }
    if (maxIterations.orElse(1) < 1) {
      throw new InvalidInputException("The iteration limit must be 1 or more.");
    }
  }

  /** A copy that stops at another residual, in (0, 1). */
  public Control withTolerance(double tolerance) {
    return new Control(tolerance, maxIterations, seed, listener);
  }

  /** A copy with this limit in place of the solver's own. */
  public Control withMaxIterations(int maxIterations) {
    return new Control(tolerance, OptionalInt.of(maxIterations), seed, listener);
  }

  /** A copy with another seed for solvers that start at random. */
  public Control withSeed(long seed) {
    return new Control(tolerance, maxIterations, seed, listener);
  }

  /** A copy that reports its iterations to this listener, in place of the present one. */
  public Control withListener(Listener listener) {
    return new Control(tolerance, maxIterations, seed, listener);
  }

  /**
   * Tells the listener of an iteration, and says why to stop after it, if at all.
   *
   * @param iteration how many are complete; the listener does not hear of 0
   * @param ownLimit the limit to apply if none was set
   * @throws java.util.concurrent.CancellationException if this thread has been interrupted
   */
  public Optional<Solution.Status> verdict(
      int iteration, double[] coefficients, double residual, int ownLimit) {
    Cancellation.check();
    if (!Double.isFinite(residual)) {
      return Optional.of(Solution.Status.DIVERGED);
    }
    boolean wanted = iteration == 0 || listener.proceed(iteration, coefficients, residual);
    if (residual <= tolerance) {
      return Optional.of(Solution.Status.CONVERGED);
    }
    if (!wanted) {
      return Optional.of(Solution.Status.CANCELLED);
    }
    return iteration >= maxIterations.orElse(ownLimit)
        ? Optional.of(Solution.Status.ITERATION_LIMIT)
        : Optional.empty();
  }
}
