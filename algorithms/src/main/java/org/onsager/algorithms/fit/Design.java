package org.onsager.algorithms.fit;

import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.onsager.algorithms.path.Folds;
import org.onsager.algorithms.path.Relaxation;
import org.onsager.algorithms.path.Shortcuts;
import org.onsager.algorithms.path.SingleRows;
import org.onsager.algorithms.path.TrainingSet;
import org.onsager.algorithms.scaling.Standardization;
import org.onsager.core.function.Regularizer;
import org.onsager.core.linear.Vectors;
import org.onsager.core.solver.Problem;
import org.onsager.core.solver.Solution;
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
    Solution solution =
        onAllRows(rows -> new Relaxation(penalty).solve(rows, lambda, estimator.onlyGamma()));
    Solution reported =
        lambda > 0 ? reported(penalty, estimator.onlyGamma()).apply(solution) : solution;
    return new Fit(lambda, () -> reported, this, estimator.onlyGamma());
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
    boolean seen = ROWS_PER_COEFFICIENT * size <= rows();
    return inMemory()
        .flatMap(
            all ->
                (seen ? Optional.of(all.links(x)) : oneStep(all, penalty, fit, size))
                    .map(links -> HeldOut.of(all.rows(), links, seen)));
  }

  private Optional<double[][]> oneStep(LocalSet all, Regularizer penalty, Fit fit, double size) {
    return Optional.of(all)
        .filter(set -> set.rows().rows() * size * Math.max(size, 10) <= CHEAP_FLOPS)
        .map(set -> set.singleRows(penalty, estimator.criterion().metric(), Shortcuts.NONE))
        .filter(single -> single.obstacle().isEmpty())
        .map(
            single ->
                single.leftOut(
                    new SingleRows.Solved(fit.lambda(), fit.solution()), Optional.empty()));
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

  /** Chooses among solutions that are as good as each other. A relaxed fit has no such choice. */
  final UnaryOperator<Solution> reported(Regularizer penalty, OptionalDouble gamma) {
    return inMemory()
        .filter(rows -> gamma.isEmpty())
        .map(rows -> Mirrors.of(rows, penalty))
        .orElse(UnaryOperator.identity());
  }

  abstract Standardization standardization();

  abstract Optional<LocalSet> inMemory();

  abstract <T> T onAllRows(Function<TrainingSet, T> work);

  /** The folds that these options stand for. Folds or a metric that cannot work are refused. */
  abstract Resampling resampling(TuningOptions options);

  /** The same object for the same arguments, so that every penalty meets the same folds. */
  abstract Folds folds(Resampling resampling, long seed);
}
