package org.onsager.app.simulation;

import java.util.Optional;
import org.onsager.core.InvalidInputException;
import org.onsager.core.Numbers;
import org.onsager.core.plugin.Range;
import org.onsager.core.plugin.Spec;
import org.onsager.core.solver.Problem;
import org.onsager.core.teacher.Setting;
import org.onsager.theory.Fields;

/**
 * What to simulate at one α and λ.
 *
 * @param size N, the number of columns
 * @param explicit whether to draw every entry. Otherwise the size, the solver and the problem's
 *     conditioning decide.
 * @param bayes whether the posterior mean takes the place of the loss, the penalty and λ
 * @param rateAt the fixed point at whose precisions to measure GVAMP's rate, if any
 */
public record SimulationPoint(
    Setting setting,
    double alpha,
    double lambda,
    int size,
    int trials,
    Spec solver,
    long seed,
    boolean explicit,
    boolean bayes,
    Optional<Fields> rateAt) {
  /** The solver that chooses another. */
  public static final Spec AUTOMATIC = Spec.of("auto");

  /** The most trials in one run, over all its points. */
  public static final int MAX_TRIALS = 1_000_000;

  private static final int MAX_ROWS = 1 << 28;

  public SimulationPoint {
    Problem.requireLambda(lambda);
    if (!Range.POSITIVE.contains(alpha)) {
      throw InvalidInputException.of("Alpha must be positive, not %s.", Numbers.exact(alpha));
    }
    if (size < 1) {
      throw InvalidInputException.of("The size must be 1 or more, not %s.", size);
    }
    if (trials < 1 || trials > MAX_TRIALS) {
      throw InvalidInputException.of(
          "The number of trials must be from 1 to %s, not %s.", MAX_TRIALS, trials);
    }
    long rows = Math.round(alpha * size);
    if (rows < 1 || Math.max(rows, size) > MAX_ROWS) {
      throw InvalidInputException.of(
          "Alpha %s at size %s makes a %s × %s matrix, but each side must be from 1 to %s. Change"
              + " the size.",
          Numbers.exact(alpha), size, rows, size, MAX_ROWS);
    }
  }

  /** With the automatic solver and storage. */
  public static SimulationPoint of(
      Setting setting, double alpha, double lambda, int size, int trials, long seed) {
    return new SimulationPoint(
        setting, alpha, lambda, size, trials, AUTOMATIC, seed, false, false, Optional.empty());
  }

  /** M, the whole number nearest to αN. */
  public int rows() {
    return (int) Math.round(alpha * size);
  }
}
