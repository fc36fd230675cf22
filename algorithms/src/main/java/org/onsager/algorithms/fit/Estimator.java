package org.onsager.algorithms.fit;

import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.onsager.algorithms.shard.Shards;
import org.onsager.algorithms.solver.ExistenceCheck;
import org.onsager.core.InvalidInputException;
import org.onsager.core.function.Loss;
import org.onsager.core.function.Nuisance;
import org.onsager.core.function.Regularizer;
import org.onsager.core.linear.LinearAlgebra;
import org.onsager.core.linear.Vectors;
import org.onsager.core.numerics.ColumnMoments;
import org.onsager.core.solver.Control;
import org.onsager.core.solver.Penalty;
import org.onsager.core.solver.Problem;
import org.onsager.core.solver.Solver;
import org.onsager.core.validation.Tuner;

/**
 * Fits min Σᵢ wᵢ g(aᵢᵀx + b + oᵢ, yᵢ) + λ Σⱼ cⱼ f(xⱼ) to data. The weights are scaled to sum to 1.
 * By default the intercept b is free and the columns are standardised, and coefficients come back
 * on the original scale. Immutable.
 */
public final class Estimator {
  private final Loss loss;
  private final Regularizer regularizer;
  private final Solver solver;
  private final LinearAlgebra algebra;
  private final Options options;

  private record Options(
      boolean intercept, boolean standardize, double @Nullable [] factors, Control control) {}

  /** An estimator with an intercept, standardised columns and the default control. */
  public Estimator(Loss loss, Regularizer regularizer, Solver solver, LinearAlgebra algebra) {
    this(loss, regularizer, solver, algebra, new Options(true, true, null, Control.DEFAULT));
  }

  private Estimator(
      Loss loss, Regularizer regularizer, Solver solver, LinearAlgebra algebra, Options options) {
    Nuisance.requireNone(loss);
    this.loss = loss;
    this.regularizer = regularizer;
    this.solver = solver;
    this.algebra = algebra;
    this.options = options;
  }

  /** Without an intercept, columns are scaled but not centred. */
  public Estimator withIntercept(boolean intercept) {
    return with(
        new Options(intercept, options.standardize(), options.factors(), options.control()));
  }

  /** Whether the penalty applies to columns scaled to unit weighted variance. */
  public Estimator withStandardization(boolean standardize) {
    return with(
        new Options(options.intercept(), standardize, options.factors(), options.control()));
  }

  /** The factors cⱼ, one per column and used as given; 0 leaves a column unpenalised. */
  public Estimator withPenaltyFactors(double[] factors) {
    return with(
        new Options(
            options.intercept(), options.standardize(), factors.clone(), options.control()));
  }

  /** The solver's tolerance, iteration limit, seed and listener. */
  public Estimator withControl(Control control) {
    return with(
        new Options(options.intercept(), options.standardize(), options.factors(), control));
  }

  private Estimator with(Options changed) {
    return new Estimator(loss, regularizer, solver, algebra, changed);
  }

  /** The problem that a solver would be given for these samples, to ask solvers about it. */
  public Problem problem(Samples samples) {
    return design(samples).problem(regularizer).orElseThrow();
  }

  /** Checks and standardises the samples once, for any number of fits. */
  public Design design(Samples samples) {
    return new RowDesign(this, samples);
  }

  /**
   * The same for rows that are not in memory, in one pass. Their solver is always {@code newton}.
   */
  public Design design(Shards shards) {
    return new ShardDesign(this, shards);
  }

  /** Fits at one λ. A fit that did not converge is returned too, and says so. */
  public Fit fit(Samples samples, double lambda) {
    Problem.requireLambda(lambda);
    return design(samples).fit(regularizer, lambda);
  }

  /**
   * Fits 100 values of λ, evenly spaced in their logarithm, from the least that zeroes every
   * penalised coefficient down to 1e-3 of it, or 1e-2 if there are more columns than rows. Each fit
   * starts from the last.
   */
  public List<Fit> path(Samples samples) {
    return path(samples, new double[0]);
  }

  /** Fits the given values of λ, from the largest down. */
  public List<Fit> path(Samples samples, double... lambdas) {
    return new RegularizationPath(
            design(samples), regularizer, TuningOptions.DEFAULT.withLambdas(lambdas))
        .fits();
  }

  /** Fits a path, estimates the risk along it, and chooses a λ. */
  public TunedFit tune(Samples samples, Tuner tuner, TuningOptions tuning) {
    return tune(samples, List.of(regularizer), tuner, tuning);
  }

  /** Tunes λ for each of these penalties in place of the estimator's own, and keeps the best. */
  public TunedFit tune(
      Samples samples, List<Regularizer> penalties, Tuner tuner, TuningOptions tuning) {
    return design(samples).tune(penalties, tuner, tuning);
  }

  /**
   * The classical standard errors of a converged fit to these samples. Empty if it is penalised,
   * its loss has a kink, or the columns do not determine the coefficients.
   */
  public Optional<StandardErrors> standardErrors(Samples samples, Fit fit) {
    return design(samples).standardErrors(regularizer, fit, Optional.empty());
  }

  /** Makes a first pass over rows that are not in memory, after which they can be fitted. */
  public ShardEstimator survey(Shards shards) {
    return new ShardEstimator(design(shards), regularizer);
  }

  Solver.Session open(Problem problem) {
    return ExistenceCheck.around(solver, algebra).open(problem, options.control());
  }

  LinearAlgebra algebra() {
    return algebra;
  }

  Loss loss() {
    return loss;
  }

  Control control() {
    return options.control();
  }

  /** The penalty factors, which must be one for each of so many columns. */
  double[] factors(int width) {
    double[] factors =
        Objects.requireNonNullElseGet(options.factors(), () -> Vectors.filled(width, 1));
    if (factors.length != width) {
      throw new InvalidInputException(
          "There are " + factors.length + " penalty factors for " + width + " columns.");
    }
    return factors;
  }

  /** The rows' weights are positive and sum to 1. */
  Standardization standardization(Samples rows) {
    return standardization(ColumnMoments.of(rows.features(), rows.weights(), algebra));
  }

  Standardization standardization(ColumnMoments[] moments) {
    return new Standardization(moments, options.intercept(), options.standardize(), algebra);
  }

  Penalty penalty(Regularizer shape, Standardization standardization) {
    Penalty penalty = new Penalty(shape, standardization.factors(factors(standardization.width())));
    if (penalty.size() == 0) {
      throw new InvalidInputException(
          "There is nothing to fit: no intercept, and no column with a value other than 0.");
    }
    return penalty;
  }
}
