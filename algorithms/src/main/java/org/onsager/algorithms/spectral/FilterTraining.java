package org.onsager.algorithms.spectral;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntConsumer;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.onsager.algorithms.risk.Splits;
import org.onsager.core.InvalidInputException;
import org.onsager.core.filter.DirectFilter;
import org.onsager.core.filter.FilterValues;
import org.onsager.core.filter.IterativeFilter;
import org.onsager.core.filter.SpectralFilter;
import org.onsager.core.filter.StochasticFilter;
import org.onsager.core.filter.Training;
import org.onsager.core.function.LabelDomain;
import org.onsager.core.linear.LinearAlgebra;
import org.onsager.core.linear.Vectors;
import org.onsager.core.validation.Errors;
import org.onsager.core.validation.Resampling;
import org.onsager.core.validation.Risk;

/**
 * Offers a filter and a data set to a stopping rule, and keeps the errors that the rule asked for.
 */
public final class FilterTraining implements Training {
  private final SpectralFilter filter;
  private final Dataset dataset;
  private final Targets targets;
  private final Settings settings;
  private final LinearAlgebra algebra;
  private List<Errors> seen = List.of();
  private @Nullable FilterPath whole;
  private @Nullable Best best;

  /** The stage of the least held-out error so far. */
  public record Best(int stage, double badness, int[] rows, Supplier<double[]> links) {}

  /**
   * How to run.
   *
   * @param step empty for the default
   * @param narrow see {@link Training#isNarrow}
   * @param progress hears the number of each stage that is reached
   * @param dealing turns the rule's way of holding rows out into the one that is used
   */
  public record Settings(
      OptionalDouble step,
      int mostIterations,
      boolean intercept,
      boolean narrow,
      long seed,
      IntConsumer progress,
      UnaryOperator<Resampling> dealing) {}

  public FilterTraining(
      SpectralFilter filter,
      Dataset dataset,
      Targets targets,
      Settings settings,
      LinearAlgebra algebra) {
    this.filter = filter;
    this.dataset = dataset;
    this.targets = targets;
    this.settings = settings;
    this.algebra = algebra;
  }

  /** The path on all rows. */
  public FilterPath whole() {
    if (whole == null) {
      whole = path(dataset.whole());
    }
    return whole;
  }

  private FilterPath path(Objective objective) {
    FilterPath path = new FilterPath(filter, objective, settings.step(), algebra);
    if (targets.loss().curvature().isConstant()) {
      path.requireStable();
    }
    return path;
  }

  /** The errors, stage by stage, of the last run that the rule started. */
  public List<Errors> seen() {
    return seen;
  }

  /** Of the last run that held rows out. */
  public Optional<Best> best() {
    return Optional.ofNullable(best);
  }

  public Risk trainingError(double[] coefficients) {
    return dataset.trainingError(coefficients);
  }

  @Override
  public SpectralFilter filter() {
    return filter;
  }

  @Override
  public int rows() {
    return targets.labels().length;
  }

  @Override
  public int lastStage() {
    return FilterPath.lastStage(filter, settings.mostIterations());
  }

  @Override
  public double lambda(int stage) {
    // How far a pass goes depends on the rows, and not on the step alone.
    return filter instanceof StochasticFilter
        ? whole().relativeLambda(stage)
        : FilterPath.lambda(filter, stage);
  }

  @Override
  public double jitter() {
    return filter instanceof StochasticFilter ? whole().jitter() : 0;
  }

  @Override
  public boolean isLeastSquares() {
    return targets.isLeastSquares();
  }

  @Override
  public boolean isNarrow() {
    return settings.narrow();
  }

  @Override
  public Supplier<Errors> onAllRows() {
    Supplier<double[]> stages = whole().stages();
    return recorded(() -> new Errors(dataset.trainingError(stages.get()), Optional.empty()));
  }

  @Override
  public Supplier<Errors> validate(Resampling resampling) {
    Splits splits =
        Splits.draw(
            settings.dealing().apply(resampling),
            targets.labels(),
            targets.loss().labels() == LabelDomain.BINARY,
            settings.seed());
    Dataset.Validation validation = dataset.split(splits);
    int[] heldOut = splits.everHeldOut();
    best = null;
    List<Supplier<double[]>> runs =
        validation.objectives().stream().map(objective -> path(objective).stages()).toList();
    return recorded(
        () -> {
          Dataset.Scored scored =
              validation.errors().apply(runs.stream().map(Supplier::get).toList());
          double badness = scored.errors().heldOut().orElseThrow().badness();
          if (best == null || badness < best.badness()) {
            best = new Best(seen.size(), badness, heldOut, scored.links());
          }
          return scored.errors();
        });
  }

  private Supplier<Errors> recorded(Supplier<Errors> source) {
    List<Errors> record = new ArrayList<>();
    seen = record;
    return () -> {
      settings.progress().accept(record.size());
      record.add(source.get());
      return record.get(record.size() - 1);
    };
  }

  @Override
  public Supplier<Double> degreesOfFreedom() {
    if (filter instanceof IterativeFilter iterative && !iterative.isFixed()) {
      throw InvalidInputException.of(
          "'%s' %s, so it has no fixed degrees of freedom, which gcv needs. Stop by holdout or cv.",
          filter.spec(), FilterValues.whyNotFixed(iterative));
    }
    double[] eigenvalues =
        Arrays.stream(dataset.eigenvalues()).map(value -> Math.max(0, value)).toArray();
    AtomicInteger stage = new AtomicInteger();
    Supplier<double[]> residuals =
        filter instanceof IterativeFilter iterative
            ? FilterValues.residuals(iterative, whole().step(), eigenvalues)
            : () ->
                Arrays.stream(eigenvalues)
                    .map(
                        value ->
                            ((DirectFilter) filter)
                                .residual(value, whole().lambda(stage.get() - 1)))
                    .toArray();
    return () ->
        (settings.intercept() ? 1 : 0)
            + (stage.getAndIncrement() == 0
                ? 0
                : eigenvalues.length - Vectors.sum(residuals.get()));
  }
}
