package org.onsager.app;

import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.function.IntConsumer;
import java.util.stream.Stream;
import org.onsager.algorithms.fit.FilterOptions;
import org.onsager.app.tuning.SpecGrid;
import org.onsager.core.InvalidInputException;
import org.onsager.core.Memory;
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
  private static final Spec DEFAULT_STOP = Spec.of("holdout");
  private static final int ROWS_PER_CHECK = 10_000;

  private final FitPipeline shared;
  private final SpectralFilter filter;
  private FilterOptions options = FilterOptions.DEFAULT;
  private List<Kernel> kernels = List.of();
  private Optional<StoppingRule> stop = Optional.empty();
  private OptionalInt iterations = OptionalInt.empty();
  private boolean hasCenters;

  FilterFitting(FitPipeline shared, SpectralFilter filter) {
    this.shared = shared;
    this.filter = filter;
  }

  /** By default there is none, and the model is linear in the columns. */
  public FilterFitting kernel(Kernel kernel) {
    kernels = List.of(kernel);
    return this;
  }

  /** Of a grid such as {@code width=0.5..4/4log}, the stopping rule's least risk is kept. */
  public FilterFitting kernel(Spec spec) {
    kernels = SpecGrid.create(Kernel.KIND, spec, shared.context);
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

  public FilterFitting stop(StoppingRule rule) {
    stop = Optional.of(rule);
    return this;
  }

  public FilterFitting stop(Spec spec) {
    return stop(shared.context.create(StoppingRule.KIND, spec));
  }

  public FilterFitting iterations(int count) {
    iterations = OptionalInt.of(count);
    return this;
  }

  /** A direct filter's λ; an iterative one runs until it amounts to this. */
  public FilterFitting lambda(double lambda) {
    shared.lambda = OptionalDouble.of(lambda);
    return this;
  }

  /**
   * The column of noiseless responses, from which the curve gets its excess risk. It is no input.
   */
  public FilterFitting truth(String column) {
    shared.truth = Optional.of(column);
    return this;
  }

  /** Hears the number of each stage, starting again with each run. It may throw to cancel. */
  public FilterFitting onProgress(IntConsumer progress) {
    options = options.withProgress(progress);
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
    long given =
        Stream.of(stop.isPresent(), iterations.isPresent(), shared.lambda.isPresent())
            .filter(present -> present)
            .count();
    if (given > 1) {
      throw new InvalidInputException(
          "Each of --stop, --iterations and --lambda says where to stop. Give only one.");
    }
    Optional<StoppingRule> rule =
        given == 0
            ? shared
                .wiring
                .stop()
                .or(() -> Optional.of(shared.context.create(StoppingRule.KIND, DEFAULT_STOP)))
            : stop;
    shared.rowCheck =
        !kernels.isEmpty() && !hasCenters ? FilterFitting::requireKernelFits : rows -> {};
    try {
      return shared.run(new FilterMethod(shared, filter, options, kernels, rule, iterations));
    } finally {
      shared.rowCheck = rows -> {};
    }
  }

  /** Stops reading a file once the kernel's lower triangle alone is out of reach. */
  private static void requireKernelFits(int rows) {
    if (rows % ROWS_PER_CHECK == 0) {
      Memory.require(
          4.0 * rows * rows,
          "A kernel on the first " + rows + " rows alone",
          "Approximate it on fewer rows with --centers, such as --centers 1000.");
    }
  }
}
