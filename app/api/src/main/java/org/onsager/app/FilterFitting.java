package org.onsager.app;

import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.function.DoubleConsumer;
import java.util.function.IntConsumer;
import org.onsager.algorithms.filtered.FilterOptions;
import org.onsager.app.curve.SpecGrid;
import org.onsager.app.fit.FitPipeline;
import org.onsager.app.fit.FitRequest;
import org.onsager.app.fit.Wiring;
import org.onsager.core.InvalidInputException;
import org.onsager.core.NoAnswerException;
import org.onsager.core.filter.SpectralFilter;
import org.onsager.core.filter.StoppingRule;
import org.onsager.core.kernel.Kernel;
import org.onsager.core.plugin.Spec;

/**
 * The rest of a {@link Fitting} that a spectral filter regularises. Give at most one of {@link
 * #stop}, {@link #iterations} and {@link #lambda}; with none, the error on held-out rows chooses.
 */
public final class FilterFitting {
  private final FitRequest request;
  private final SpectralFilter filter;
  private final Wiring wiring;
  private FilterOptions options = FilterOptions.DEFAULT;
  private List<Kernel> kernels = List.of();
  private Optional<StoppingRule> stop = Optional.empty();
  private OptionalInt iterations = OptionalInt.empty();
  private OptionalDouble lambda;
  private Optional<String> truth = Optional.empty();
  private boolean hasCenters;

  FilterFitting(FitRequest request, SpectralFilter filter, OptionalDouble lambda, Wiring wiring) {
    this.request = request;
    this.filter = filter;
    this.lambda = lambda;
    this.wiring = wiring;
  }

  /** By default there is none, and the model is linear in the columns. */
  public FilterFitting kernel(Kernel kernel) {
    kernels = List.of(kernel);
    return this;
  }

  /** Of a grid such as {@code width=0.5..4/4log}, the stopping rule's least risk is kept. */
  public FilterFitting kernel(Spec spec) {
    kernels = SpecGrid.create(Kernel.KIND, spec, wiring.context());
    return this;
  }

  /** Projects the kernel on so many random rows, for data whose full kernel is too large. */
  public FilterFitting centers(int count) {
    options = options.withCenters(count);
    hasCenters = true;
    return this;
  }

  /** By default 0.9/λ_max. */
  public FilterFitting step(double step) {
    options = options.withStep(step);
    return this;
  }

  /** The step 1/sup‖Φ‖², which is always safe and often small. */
  public FilterFitting supremumStep() {
    options = options.withSupremumStep();
    return this;
  }

  /** The rule that chooses where to stop; by default a hold-out. */
  public FilterFitting stop(StoppingRule rule) {
    stop = Optional.of(rule);
    return this;
  }

  /** The stopping rule by name, such as {@code holdout:share=0.2}. */
  public FilterFitting stop(Spec spec) {
    return stop(wiring.context().create(StoppingRule.KIND, spec));
  }

  /** Stops after exactly so many iterations, with no rule. */
  public FilterFitting iterations(int count) {
    iterations = OptionalInt.of(count);
    return this;
  }

  /** A direct filter's λ; an iterative one runs until it amounts to this. */
  public FilterFitting lambda(double lambda) {
    this.lambda = OptionalDouble.of(lambda);
    return this;
  }

  /**
   * The column of noiseless responses, from which the curve gets its excess risk. It is no input.
   */
  public FilterFitting truth(String column) {
    this.truth = Optional.of(column);
    return this;
  }

  /** Hears the number of each stage, starting again with each run. It may throw to cancel. */
  public FilterFitting onProgress(IntConsumer progress) {
    options = options.withProgress(progress);
    return this;
  }

  /** Hears what share of the rows the pass that sums an approximate kernel has finished. */
  public FilterFitting onShareDone(DoubleConsumer share) {
    options = options.withShareDone(share);
    return this;
  }

  /**
   * Reads the data and fits them. A search that runs out of iterations gives its best model, marked
   * as not converged.
   *
   * @throws InvalidInputException if the data or settings are wrong
   * @throws NoAnswerException if the iteration diverges
   */
  public FitResult run() {
    FitRequest.Filtered method =
        new FitRequest.Filtered(filter, options, kernels, hasCenters, stop, iterations, lambda);
    return new FitResult(
        FitPipeline.run(request.with(request.roles().withTruth(truth), method), wiring), wiring);
  }
}
