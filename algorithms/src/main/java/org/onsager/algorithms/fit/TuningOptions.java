package org.onsager.algorithms.fit;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.DoubleConsumer;
import org.onsager.core.function.Metric;
import org.onsager.core.solver.Problem;
import org.onsager.core.validation.Resampling;

/**
 * How λ is chosen.
 *
 * @param lambdas the grid, falling; empty for the default path, which goes on while a lower risk
 *     lies past its end
 * @param metric empty for the loss's own
 * @param folds for tuners that hold rows out; empty for 10, or one per row if there are fewer
 * @param oneStandardError whether to take the largest λ whose risk is within a standard error of
 *     the least
 * @param seed deals the folds
 * @param progress hears of each finished fit, perhaps from several threads; it may throw to cancel
 * @param share hears, as often, what share of the present path's work is done if it runs to its end
 */
public record TuningOptions(
    List<Double> lambdas,
    Optional<Metric> metric,
    Optional<Resampling> folds,
    boolean oneStandardError,
    long seed,
    Runnable progress,
    DoubleConsumer share) {
  /** The default path, the loss's own metric, 10 folds and the least risk. */
  public static final TuningOptions DEFAULT =
      new TuningOptions(
          List.of(), Optional.empty(), Optional.empty(), false, 0, () -> {}, done -> {});

  /** Sorts the grid from the largest λ down, and drops repeats. */
  public TuningOptions {
    lambdas =
        lambdas.stream()
            .map(Problem::requireLambda)
            .distinct()
            .sorted(Comparator.reverseOrder())
            .toList();
  }

  /** Tunes on these values, in any order, in place of the default path. */
  public TuningOptions withLambdas(double... grid) {
    return new TuningOptions(
        Arrays.stream(grid).boxed().toList(),
        metric,
        folds,
        oneStandardError,
        seed,
        progress,
        share);
  }

  /** The error to minimise, in place of the loss's own. */
  public TuningOptions withMetric(Metric metric) {
    return new TuningOptions(
        lambdas, Optional.of(metric), folds, oneStandardError, seed, progress, share);
  }

  /** Given groups have one entry per row of the samples, rows of weight 0 included. */
  public TuningOptions withFolds(Resampling folds) {
    return new TuningOptions(
        lambdas, metric, Optional.of(folds), oneStandardError, seed, progress, share);
  }

  /** Whether to take the largest λ within a standard error of the least risk. */
  public TuningOptions withOneStandardError(boolean oneStandardError) {
    return new TuningOptions(lambdas, metric, folds, oneStandardError, seed, progress, share);
  }

  /** The seed that deals the folds. */
  public TuningOptions withSeed(long seed) {
    return new TuningOptions(lambdas, metric, folds, oneStandardError, seed, progress, share);
  }

  /** What hears of each finished fit, perhaps from several threads. */
  public TuningOptions withProgress(Runnable progress) {
    return new TuningOptions(lambdas, metric, folds, oneStandardError, seed, progress, share);
  }
}
