package org.onsager.algorithms.filtered;

import java.util.OptionalDouble;
import java.util.OptionalLong;
import org.onsager.algorithms.fit.ConstantModel;
import org.onsager.algorithms.fit.Samples;
import org.onsager.algorithms.risk.Scorer;
import org.onsager.algorithms.scaling.Standardization;
import org.onsager.algorithms.spectral.Dataset;
import org.onsager.algorithms.spectral.FilterTraining;
import org.onsager.algorithms.spectral.MomentDataset;
import org.onsager.algorithms.spectral.NystromFeatures;
import org.onsager.algorithms.spectral.RowDataset;
import org.onsager.algorithms.spectral.Targets;
import org.onsager.core.InvalidInputException;
import org.onsager.core.Numbers;
import org.onsager.core.filter.DirectFilter;
import org.onsager.core.filter.IterativeFilter;
import org.onsager.core.filter.SpectralFilter;
import org.onsager.core.filter.StochasticFilter;
import org.onsager.core.filter.StoppingRule;
import org.onsager.core.function.Loss;
import org.onsager.core.function.Nuisance;
import org.onsager.core.linear.LinearAlgebra;
import org.onsager.core.linear.Vectors;
import org.onsager.core.numerics.ColumnMoments;
import org.onsager.core.plugin.Range;

/**
 * Regularises by a spectral filter, in the columns or with a kernel. There is no penalty: the
 * stopping time, or a direct filter's λ, takes its place. The intercept starts as the best
 * constant, and with a kernel it stays there. Immutable.
 */
public final class FilterEstimator {
  private final SpectralFilter filter;
  private final Loss loss;
  private final LinearAlgebra algebra;
  private final FilterOptions options;

  /** An estimator that runs this filter on the mean of this loss. */
  public FilterEstimator(
      SpectralFilter filter, Loss loss, FilterOptions options, LinearAlgebra algebra) {
    if (loss.derivatives().isEmpty()) {
      throw InvalidInputException.of(
          "A filter needs a differentiable loss, and '%s' is not.", loss.spec());
    }
    if (!loss.curvature().isConstant()
        && !(filter instanceof IterativeFilter iterative && iterative.takesAnySmoothLoss())) {
      throw InvalidInputException.of(
          "The filter '%s' needs a quadratic loss, and '%s' is not. Use gradient-descent,"
              + " heavy-ball, nesterov or sgd.",
          filter.spec(), loss.spec());
    }
    if (options.centers.isPresent() && options.kernel.isEmpty()) {
      throw new InvalidInputException("Centres approximate a kernel, so they need one.");
    }
    if (filter instanceof DirectFilter && (options.step.isPresent() || options.supremumStep)) {
      throw InvalidInputException.of(
          "The filter '%s' does not iterate, so it takes no step.", filter.spec());
    }
    if (filter instanceof StochasticFilter stochastic
        && stochastic.ownStep().isPresent()
        && (options.step.isPresent() || options.supremumStep)) {
      throw InvalidInputException.of(
          "The filter '%s' has a step of its own. Give the step only once.", filter.spec());
    }
    this.filter = filter;
    Nuisance.requireNone(loss);
    this.loss = loss;
    this.algebra = algebra;
    this.options = options;
  }

  /** Lets a rule choose the stage, and then fits all rows up to it. */
  public FilterFit fit(Samples samples, StoppingRule rule) {
    FilterRun run = prepare(samples);
    return run.upTo(rule.choose(run.training()));
  }

  /** Runs an iterative filter for so many iterations. */
  public FilterFit fitIterations(Samples samples, int iterations) {
    if (!(filter instanceof IterativeFilter) || iterations < 0) {
      throw new InvalidInputException(
          iterations < 0
              ? "The number of iterations must be zero or more, not " + iterations + "."
              : "The filter '"
                  + filter.spec()
                  + "' does not iterate. Give it a lambda, or a stopping rule.");
    }
    return prepare(samples).upTo(FilterRun.given(iterations));
  }

  /** Applies a direct filter at this λ, or runs an iterative one until it amounts to it. */
  public FilterFit fitLambda(Samples samples, double lambda) {
    if (!Range.POSITIVE.contains(lambda)) {
      throw InvalidInputException.of(
          "A filter's lambda must be positive, not %s.", Numbers.exact(lambda));
    }
    return prepare(samples).at(lambda);
  }

  private FilterRun prepare(Samples samples) {
    if (Vectors.largest(samples.counts()) > 1) {
      throw new InvalidInputException(
          "A filter holds out whole rows, so it takes no counts. Use weights, or expand the rows.");
    }
    samples.requireLabelsFor(loss);
    for (Samples watched : options.watched) {
      watched.requireLabelsFor(loss);
      if (watched.features().columns() != samples.features().columns()) {
        throw InvalidInputException.of(
            "The watched rows have %s columns, not %s.",
            watched.features().columns(), samples.features().columns());
      }
    }
    Samples rows = samples.normalized();
    boolean quadratic = loss.curvature().isConstant();
    boolean primal = options.kernel.isEmpty();
    // Centring would change a kernel that is not radial, so it goes with standardisation there.
    Standardization standardization =
        new Standardization(
            ColumnMoments.of(rows.features(), rows.weights(), algebra),
            options.intercept && (primal || options.standardize),
            options.standardize,
            algebra);
    FeatureSpace space =
        primal
            ? FeatureSpace.primal(rows, standardization, options.intercept && !quadratic, algebra)
            : FeatureSpace.kernel(rows, standardization, options, algebra);
    Targets targets =
        new Targets(
            rows.labels(),
            rows.weights(),
            rows.offsets(),
            new Scorer(loss, options.metric.orElse(loss.metric())),
            weights ->
                options.intercept
                    ? ConstantModel.best(loss, rows.labels(), weights, rows.offsets())
                    : 0);
    OptionalLong draws =
        filter instanceof StochasticFilter ? OptionalLong.of(options.seed) : OptionalLong.empty();
    Dataset dataset =
        draws.isEmpty()
                && space.features() instanceof NystromFeatures nystrom
                && targets.isLeastSquares()
            ? new MomentDataset(nystrom, targets, algebra)
            : new RowDataset(
                space.features(),
                targets,
                primal && options.intercept && quadratic,
                draws,
                algebra);
    OptionalDouble step =
        options.supremumStep
            ? OptionalDouble.of(
                1
                    / Math.max(
                        Double.MIN_NORMAL,
                        dataset.whole().curvatureBound() * space.features().largestSquare()))
            : options.step;
    FilterTraining.Settings settings =
        new FilterTraining.Settings(
            step,
            options.maxIterations,
            options.intercept,
            primal && standardization.size() < rows.rows(),
            options.seed,
            options.progress,
            asked -> samples.onWeightedRows(options.dealing.apply(asked)));
    return new FilterRun(
        new FilterTraining(filter, dataset, targets, settings, algebra),
        rows,
        space,
        targets.scorer(),
        options);
  }
}
