package org.onsager.algorithms.fit;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.onsager.algorithms.risk.Influences;
import org.onsager.algorithms.risk.LeftOutRanks;
import org.onsager.algorithms.risk.Scorer;
import org.onsager.algorithms.scaling.Standardization;
import org.onsager.core.function.Metric;
import org.onsager.core.function.Regularizer;
import org.onsager.core.linear.LinearAlgebra;
import org.onsager.core.linear.Operator;
import org.onsager.core.linear.Vectors;
import org.onsager.core.solver.Problem;
import org.onsager.core.solver.Solution;
import org.onsager.core.validation.Influence;
import org.onsager.core.validation.Risk;

/**
 * The {@link Influence} of each row along a path, found for several neighbouring fits at a time,
 * and the error of the predictions that are made from it.
 */
final class PathInfluences extends RowTraits {
  private static final int BATCH = 16;

  private final Estimator estimator;
  private final Problem problem;
  private final Samples rows;
  private final Metric metric;
  private final boolean intercept;
  private final Standardization standardization;
  private final Function<double[], Risk> score;
  private final LoneRows lone;
  private final long storedEntries;
  private final LinearAlgebra algebra;
  private final Map<Double, Influence> batch = new HashMap<>();
  private @Nullable Influences influences;

  PathInfluences(RowSet rows, Regularizer penalty, Metric metric, Estimator estimator) {
    super(estimator, rows, penalty);
    this.estimator = estimator;
    this.rows = rows.rows();
    this.metric = metric;
    this.standardization = rows.standardization();
    this.intercept = standardization.hasIntercept();
    this.score =
        new Scorer(estimator.loss(), metric)
            .on(this.rows.labels(), this.rows.weights(), this.rows.counts(), Optional.empty());
    this.lone = new LoneRows(this.rows, intercept);
    this.problem = rows.problem(penalty);
    this.storedEntries = rows.rows().features().storedEntries();
    this.algebra = estimator.algebra();
  }

  double trainingError(Solved fit) {
    return score(problem.predictions(fit.coefficients(), algebra)).value();
  }

  @Override
  public Optional<Influence> refit(Solved fit, Influence influence, int[] wanted) {
    double[] links = influence.links().clone();
    double[] reaches = influence.reaches().clone();
    double[] optimum = fit.coefficients();
    algebra.forEach(
        wanted.length,
        k -> {
          links[wanted[k]] = linkWithout(wanted[k], fit.lambda(), optimum);
          reaches[wanted[k]] = 0;
        });
    return Arrays.stream(links).allMatch(Double::isFinite)
        ? Optional.of(new Influence(links, influence.slopes(), influence.curvatures(), reaches))
        : Optional.empty();
  }

  /**
   * NaN if there is no such fit. A weight must be positive, so the row keeps a trace of its own.
   */
  private double linkWithout(int row, double lambda, double[] start) {
    double[] weights = problem.weights().clone();
    weights[row] *= Math.max(1e-30, 1 - 1 / rows.counts()[row]);
    Problem without =
        new Problem(
            rows.encoder()
                .<Operator>map(encoder -> standardization.design(encoder.learnedFrom(weights)))
                .orElse(problem.design()),
            problem.labels(),
            weights,
            problem.offsets(),
            problem.loss(),
            problem.penalty(),
            start);
    Solution solution = estimator.open(without).solve(lambda);
    return solution.converged()
        ? without.predictions(solution.optimum().coefficients(), algebra)[row]
        : Double.NaN;
  }

  @Override
  public double[][] leftOut(Solved fit, Optional<Influence> known) {
    return new double[][] {trusted(known.orElseGet(() -> at(List.of(fit))))};
  }

  @Override
  public Influence at(List<Solved> fits) {
    if (influences == null) {
      influences = new Influences(problem, algebra);
    }
    if (!batch.containsKey(fits.get(0).lambda())) {
      batch.clear();
      // Each holds several numbers per row, which must stay small beside the matrix.
      long room = Math.min(BATCH, 2 + storedEntries / (32L * problem.rows()));
      List<Solved> next = fits.stream().limit(room).toList();
      List<Influence> found =
          influences.at(
              next.stream().mapToDouble(Solved::lambda).toArray(),
              next.stream().map(Solved::coefficients).toArray(double[][]::new));
      IntStream.range(0, next.size()).forEach(k -> batch.put(next.get(k).lambda(), found.get(k)));
    }
    Influence whole = Objects.requireNonNull(batch.get(fits.get(0).lambda()));
    Influence single =
        whole.withReaches(Vectors.of(rows.rows(), i -> whole.reaches()[i] / rows.counts()[i]));
    return lone.mend(
        single, () -> standardization.unscale(fits.get(0).coefficients()), isQuadratic());
  }

  @Override
  public Risk score(double[] links) {
    return score.apply(links);
  }

  @Override
  public Risk score(Influence influence, double[] leftOut) {
    if (metric == Metric.AUC) {
      return score(LeftOutRanks.of(influence, leftOut, rows.weights(), rows.counts(), intercept));
    }
    // With classes of one size, the constant model without a row always names the other class.
    boolean constant =
        metric == Metric.MISCLASSIFICATION
            && Arrays.stream(influence.links()).allMatch(link -> link == influence.links()[0]);
    return score(constant ? influence.links() : leftOut);
  }
}
