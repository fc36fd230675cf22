package org.onsager.algorithms.fit;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.onsager.core.function.BlockRegularizer;
import org.onsager.core.function.Regularizer;
import org.onsager.core.linear.Vectors;
import org.onsager.core.solver.Problem;
import org.onsager.core.validation.Errors;
import org.onsager.core.validation.Resampling;
import org.onsager.core.validation.Tuner;

/**
 * Rows that are ready to be fitted: checked and standardised once, for every penalty, λ and fold
 * that follows. {@link Estimator#design} makes one. It belongs to one thread.
 */
public abstract sealed class Design permits RowDesign, ShardDesign {
  private static final int ROWS_PER_COEFFICIENT = 200;
  private static final double CHEAP_FLOPS = 1e9;

  final Estimator estimator;

  Design(Estimator estimator) {
    this.estimator = estimator;
  }

  /** How many rows have a positive weight, each as often as its count says. */
  public abstract long rows();

  /** The weighted mean of each column. */
  public final double[] means() {
    return standardization().means();
  }

  /** The weighted standard deviation of each column, with divisor n. */
  public final double[] deviations() {
    return standardization().deviations();
  }

  /** Fits at one λ. A fit that did not converge is returned too, and says so. */
  public final Fit fit(Regularizer penalty, double lambda) {
    if (Problem.requireLambda(lambda) > 0) {
      estimator.requireGroups(penalty, this);
    }
    return onAllRows(
        rows ->
            new Fit(
                lambda,
                new Relaxation(penalty)
                    .open(
                        rows,
                        Relaxation.ALL,
                        Optional.empty(),
                        rows.origin(penalty),
                        estimator.onlyGamma())
                    .solve(lambda),
                standardization(),
                estimator.onlyGamma()));
  }

  /** Fits a path for each penalty, estimates the risk along it, and chooses the best fit of all. */
  public final TunedFit tune(List<Regularizer> penalties, Tuner tuner, TuningOptions options) {
    penalties.forEach(penalty -> estimator.requireGroups(penalty, this));
    return Selection.among(this, penalties, tuner, options);
  }

  /**
   * Leave-one-out predictions for a converged fit that was not tuned, where they cost little beside
   * it. With 200 rows or more to a coefficient the fit's own stand for them.
   */
  public final Optional<HeldOut> leftOut(Regularizer penalty, Fit fit) {
    double[] x = fit.solution().optimum().coefficients();
    double size = Vectors.support(x).length;
    return inMemory()
        .flatMap(
            all -> {
              int[] sample = HeldOut.sample(all.rows().rows());
              return (ROWS_PER_COEFFICIENT * size <= rows()
                      ? Optional.of(all.links(x))
                      : oneStep(all, penalty, fit, size))
                  .map(
                      links ->
                          new HeldOut(
                              HeldOut.labels(all.rows(), sample), HeldOut.select(links, sample)));
            });
  }

  private Optional<double[][]> oneStep(LocalSet all, Regularizer penalty, Fit fit, double size) {
    if (all.rows().rows() * size * Math.max(size, 10) > CHEAP_FLOPS
        || estimator.stagedObstacle().isPresent()) {
      return Optional.empty();
    }
    SingleRows single = all.singleRows(penalty, estimator.metric(TuningOptions.DEFAULT));
    return single.obstacle(List.of(fit)).isPresent()
        ? Optional.empty()
        : single
            .at(List.of(fit), isQuadratic(penalty))
            .map(influence -> single.leftOut(influence, isQuadratic(penalty)));
  }

  /** Whether one Newton step is an exact refit. */
  final boolean isQuadratic(Regularizer penalty) {
    return estimator.criterion().curvature().isConstant()
        && penalty.curvature().isConstant()
        && !(penalty instanceof BlockRegularizer)
        && !estimator.hasBounds()
        && inMemory().flatMap(all -> all.rows().encoder()).isEmpty();
  }

  /**
   * What a solver is given under this penalty; empty unless the rows are in memory and the loss is
   * scalar.
   */
  public final Optional<Problem> problem(Regularizer penalty) {
    return inMemory()
        .filter(RowSet.class::isInstance)
        .map(RowSet.class::cast)
        .map(rows -> rows.problem(penalty));
  }

  /**
   * The standard errors of each output of a converged fit under this penalty, classical where the
   * loss has such and no other kind is given. Empty if the penalty or a bound acts, the loss has a
   * kink, the columns do not determine the coefficients, or the rows are not in memory.
   */
  public abstract List<StandardErrors> standardErrors(
      Regularizer penalty, Fit fit, Optional<Errors> kind);

  /**
   * Whether the columns that this penalty leaves free at λ are so nearly collinear that a small KKT
   * residual no longer pins their coefficients down. Only rows in memory are judged.
   */
  public final boolean isIllConditioned(Regularizer penalty, double lambda) {
    return inMemory().filter(rows -> rows.isIllConditioned(penalty, lambda)).isPresent();
  }

  abstract Standardization standardization();

  abstract Optional<LocalSet> inMemory();

  abstract <T> T onAllRows(Function<TrainingSet, T> work);

  /** The folds that these options stand for. Folds or a metric that cannot work are refused. */
  abstract Resampling resampling(TuningOptions options);

  /** The same object for the same arguments, so that every penalty meets the same folds. */
  abstract Folds folds(Resampling resampling, long seed);
}
