package org.onsager.app;

import java.util.List;
import java.util.OptionalDouble;
import java.util.function.DoubleConsumer;
import java.util.function.IntConsumer;
import org.onsager.app.io.Option;
import org.onsager.app.io.OptionType;
import org.onsager.app.io.Options;
import org.onsager.core.InvalidInputException;
import org.onsager.core.NoAnswerException;
import org.onsager.core.filter.StoppingRule;
import org.onsager.core.kernel.Kernel;
import org.onsager.core.plugin.Spec;

/**
 * The rest of a {@link Fitting} that a spectral filter regularises. Give at most one of {@link
 * #stop}, {@link #iterations} and {@link #lambda}; with none, the error on held-out rows chooses.
 */
public final class FilterFitting {
  private final Fitting fitting;
  private final OptionType.Lookup lookup;

  FilterFitting(Fitting fitting, OptionType.Lookup lookup) {
    this.fitting = fitting;
    this.lookup = lookup;
  }

  private <T> FilterFitting with(Option<T> option, T value) {
    fitting.with(option, value);
    return this;
  }

  /** By default there is none, and the model is linear in the columns. */
  public FilterFitting kernel(Kernel kernel) {
    return with(Options.KERNEL, List.of(kernel));
  }

  /** Of a grid such as {@code width=0.5..4/4log}, the stopping rule's least risk is kept. */
  public FilterFitting kernel(Spec spec) {
    return with(Options.KERNEL, lookup.plugins(Kernel.KIND, spec));
  }

  /** Projects the kernel on so many random rows, for data whose full kernel is too large. */
  public FilterFitting centers(int count) {
    return with(Options.CENTERS, count);
  }

  /** By default 0.9/λ_max. */
  public FilterFitting step(double step) {
    return with(Options.STEP, OptionalDouble.of(step));
  }

  /** The step 1/sup‖Φ‖², which is always safe and often small. */
  public FilterFitting supremumStep() {
    return with(Options.STEP, OptionalDouble.empty());
  }

  /** The rule that chooses where to stop; by default a hold-out. */
  public FilterFitting stop(StoppingRule rule) {
    return with(Options.STOP, new Options.Stop(rule, rule.spec()));
  }

  /** The stopping rule by name, such as {@code holdout:share=0.2}. */
  public FilterFitting stop(Spec spec) {
    return with(
        Options.STOP, new Options.Stop(lookup.context().create(StoppingRule.KIND, spec), spec));
  }

  /** Stops after exactly so many iterations, with no rule. */
  public FilterFitting iterations(int count) {
    return with(Options.ITERATIONS, count);
  }

  /** A direct filter's λ; an iterative one runs until it amounts to this. */
  public FilterFitting lambda(double lambda) {
    return with(Options.LAMBDA, List.of(lambda));
  }

  /**
   * The column of noiseless responses, from which the curve gets its excess risk. It is no input.
   */
  public FilterFitting truth(String column) {
    return with(Options.TRUTH, column);
  }

  /** Hears the number of each stage, starting again with each run. It may throw to cancel. */
  public FilterFitting onProgress(IntConsumer progress) {
    return with(Options.PROGRESS, progress);
  }

  /** Hears what share of the rows the pass that sums an approximate kernel has finished. */
  public FilterFitting onShareDone(DoubleConsumer share) {
    return with(Options.SHARE_DONE, share);
  }

  /**
   * Reads the data and fits them. A search that runs out of iterations gives its best model, marked
   * as not converged.
   *
   * @throws InvalidInputException if the data or settings are wrong
   * @throws NoAnswerException if the iteration diverges
   */
  public FitResult run() {
    return fitting.run();
  }
}
