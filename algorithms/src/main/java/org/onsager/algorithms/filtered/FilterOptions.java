package org.onsager.algorithms.filtered;

import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.function.Consumer;
import java.util.function.DoubleConsumer;
import java.util.function.IntConsumer;
import java.util.function.UnaryOperator;
import org.onsager.algorithms.fit.Samples;
import org.onsager.core.InvalidInputException;
import org.onsager.core.Numbers;
import org.onsager.core.function.Metric;
import org.onsager.core.kernel.Kernel;
import org.onsager.core.plugin.Range;
import org.onsager.core.validation.Resampling;

/**
 * The optional settings of a {@link FilterEstimator}. Immutable: each method returns a changed
 * copy.
 */
public final class FilterOptions {
  /** No kernel, an intercept, standardised columns, and a step of 0.9/λ_max. */
  public static final FilterOptions DEFAULT = new FilterOptions();

  Optional<Kernel> kernel = Optional.empty();
  OptionalInt centers = OptionalInt.empty();
  OptionalDouble step = OptionalDouble.empty();
  boolean supremumStep;
  boolean intercept = true;
  boolean standardize = true;
  Optional<Metric> metric = Optional.empty();
  int maxIterations = 10_000;
  long seed;
  List<Samples> watched = List.of();
  IntConsumer progress = stage -> {};
  DoubleConsumer share = done -> {};
  UnaryOperator<Resampling> dealing = UnaryOperator.identity();

  private FilterOptions() {}

  /** Fits in this kernel's space, in place of a linear model. */
  public FilterOptions withKernel(Kernel kernel) {
    return changed(copy -> copy.kernel = Optional.of(kernel));
  }

  /**
   * Projects the kernel on so many random rows, so that memory no longer grows with the square of
   * the rows.
   */
  public FilterOptions withCenters(int count) {
    if (count < 1) {
      throw InvalidInputException.of("The number of centres must be 1 or more, not %s.", count);
    }
    return changed(copy -> copy.centers = OptionalInt.of(count));
  }

  /** The step of an iterative filter, in place of the one that the data suggest. */
  public FilterOptions withStep(double step) {
    if (!Range.POSITIVE.contains(step)) {
      throw InvalidInputException.of("The step must be positive, not %s.", Numbers.exact(step));
    }
    return changed(
        copy -> {
          copy.step = OptionalDouble.of(step);
          copy.supremumStep = false;
        });
  }

  /** The step 1/sup‖Φ‖², which is always safe and often small. */
  public FilterOptions withSupremumStep() {
    return changed(copy -> copy.supremumStep = true);
  }

  /** Whether a constant is fitted, which the filter does not shrink. */
  public FilterOptions withIntercept(boolean intercept) {
    return changed(copy -> copy.intercept = intercept);
  }

  /** Whether the columns are scaled to unit variance first. */
  public FilterOptions withStandardization(boolean standardize) {
    return changed(copy -> copy.standardize = standardize);
  }

  /** The error that is reported and minimised; by default the loss's own. */
  public FilterOptions withMetric(Metric metric) {
    return changed(copy -> copy.metric = Optional.of(metric));
  }

  /** How far a stopping rule may look; by default 10,000. */
  public FilterOptions withMaxIterations(int limit) {
    if (limit < 1) {
      throw new InvalidInputException("The iteration limit must be 1 or more.");
    }
    return changed(copy -> copy.maxIterations = limit);
  }

  /**
   * For the splits, the rows that a stochastic filter draws, the centres and the sample that sets a
   * kernel's width.
   */
  public FilterOptions withSeed(long seed) {
    return changed(copy -> copy.seed = seed);
  }

  /**
   * Sets of rows to score at every stage, with no effect on the fit. With noiseless labels, the
   * score is the excess risk.
   */
  public FilterOptions watching(Samples... sets) {
    return changed(copy -> copy.watched = List.of(sets));
  }

  /** Hears the number of each stage, starting again with each run. It may throw to cancel. */
  public FilterOptions withProgress(IntConsumer progress) {
    return changed(copy -> copy.progress = progress);
  }

  /** Hears what share of the rows the pass that sums an approximate kernel has finished. */
  public FilterOptions withShareDone(DoubleConsumer share) {
    return changed(copy -> copy.share = share);
  }

  /**
   * Replaces the way that a stopping rule would hold rows out, as by given groups. These have an
   * entry for each row of the samples.
   */
  public FilterOptions withDealing(UnaryOperator<Resampling> dealing) {
    return changed(copy -> copy.dealing = dealing);
  }

  private FilterOptions changed(Consumer<FilterOptions> change) {
    FilterOptions copy = new FilterOptions();
    copy.kernel = kernel;
    copy.centers = centers;
    copy.step = step;
    copy.supremumStep = supremumStep;
    copy.intercept = intercept;
    copy.standardize = standardize;
    copy.metric = metric;
    copy.maxIterations = maxIterations;
    copy.seed = seed;
    copy.watched = watched;
    copy.progress = progress;
    copy.share = share;
    copy.dealing = dealing;
    change.accept(copy);
    return copy;
  }
}
