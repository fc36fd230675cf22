package org.onsager.algorithms.fit;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiFunction;
import org.onsager.algorithms.pooled.EmpiricalRisk;
import org.onsager.algorithms.pooled.LeastSquares;
import org.onsager.algorithms.pooled.Lockstep;
import org.onsager.algorithms.pooled.Moments;
import org.onsager.algorithms.pooled.ScorePass;
import org.onsager.algorithms.pooled.Survey;
import org.onsager.algorithms.risk.Scorer;
import org.onsager.algorithms.shard.Shards;
import org.onsager.core.InvalidInputException;
import org.onsager.core.Memory;
import org.onsager.core.function.LabelDomain;
import org.onsager.core.function.Loss;
import org.onsager.core.function.Metric;
import org.onsager.core.linear.Vectors;
import org.onsager.core.solver.Problem;

/**
 * An {@link Estimator} at work on rows that stay where they are, after a first pass for their
 * moments. The squared loss needs no other. Any other smooth loss takes a pass per step of proximal
 * Newton, which all folds share. The solver is always {@code newton}.
 */
public final class ShardEstimator {
  /** A Hessian of this order is 128 MB, and every task holds one for each fold. */
  public static final int MAX_COLUMNS = 4000;

  /**
   * The same limit.
   *
   * @deprecated use {@link #MAX_COLUMNS}
   */
  @Deprecated public static final int MOST_COLUMNS = MAX_COLUMNS;

  private final Estimator estimator;
  private final Shards shards;
  private final boolean leastSquares;
  private final NavigableMap<Integer, Moments> folds;
  private final Moments all;
  private final double[] centres;

  ShardEstimator(Estimator estimator, Shards shards) {
    Loss loss = estimator.loss();
    int width = shards.columns();
    if (loss.derivatives().isEmpty()) {
      throw new InvalidInputException(
          "A distributed fit needs a smooth loss, and '"
              + loss.spec()
              + "' has a kink. Use one such as huber or squared-hinge.");
    }
    if (width > MAX_COLUMNS) {
      throw new InvalidInputException(
          "There are "
              + width
              + " columns, and a distributed fit takes "
              + MAX_COLUMNS
              + " at most.");
    }
    this.estimator = estimator;
    this.shards = shards;
    this.leastSquares = loss.isLeastSquares();
    int tracks = shards.folds() == 1 ? 1 : shards.folds() + 1;
    Memory.require(
        (double) width * width * (leastSquares ? 8 * tracks + 40 : 32 * tracks),
        "A distributed fit to " + width + " columns",
        "Give the driver more memory, or use fewer folds.");
    estimator.factors(width);
    this.folds = new TreeMap<>(shards.summarize(new Survey(width, shards.folds(), leastSquares)));
    if (folds.isEmpty()) {
      throw new InvalidInputException("There is no row with a positive weight to fit.");
    }
    this.all = Moments.union(List.copyOf(folds.values()));
    this.centres = Vectors.of(width, j -> all.meanFrom(j, 0));
    requireLabels(all, "Every row");
  }

  private void requireLabels(Moments rows, String subject) {
    Loss loss = estimator.loss();
    double least = rows.minimum(rows.width());
    if (!Double.isFinite(rows.weight() + rows.variance(rows.width()))) {
      throw new InvalidInputException(
          "The labels or the weights are too large to be summed. Change their unit.");
    }
    if (least == rows.maximum(rows.width())
        && (loss.labels() == LabelDomain.BINARY || loss.escapeDirection(least) != 0)) {
      throw new InvalidInputException(
          subject + " has the same label, so the loss '" + loss.spec() + "' has nothing to fit.");
    }
  }

  /** How many rows there are. */
  public long rows() {
    return all.rows();
  }

  /** The weighted mean of each column. */
  public double[] means() {
    return centres.clone();
  }

  /** Fits at one λ. A fit that did not converge is returned too, and says so. */
  public Fit fit(double lambda) {
    Problem.requireLambda(lambda);
    ShardTrack track = track(-1);
    return each(List.of(-1), (heldOut, risk) -> track.solve(risk, List.of(lambda), () -> {}))
        .get(0)
        .get(0);
  }

  /**
   * Fits a path, and chooses a λ by holding out each of the shards' folds. The standard error is
   * that of a mean over the folds. The options' own folds and seed are not read.
   */
  public TunedFit tune(TuningOptions options) {
    Scorer scorer =
        new Scorer(estimator.loss(), options.metric().orElse(estimator.loss().metric()));
    if (scorer.metric() == Metric.AUC) {
      throw new InvalidInputException(
          "The metric 'auc' ranks all rows at once, which a distributed fit cannot. Use loss or"
              + " misclassification.");
    }
    if (folds.size() < 2) {
      throw new InvalidInputException("Cross-validation needs rows in 2 folds or more.");
    }
    ShardPath path = new ShardPath(this, scorer, options);
    return Selection.along(path, path::assessment, options);
  }

  Estimator estimator() {
    return estimator;
  }

  List<Integer> folds() {
    return List.copyOf(folds.keySet());
  }

  double weight(int fold) {
    return Objects.requireNonNull(folds.get(fold)).weight();
  }

  /** For the rows outside a fold; −1 keeps all. */
  ShardTrack track(int heldOut) {
    Moments rows = without(heldOut);
    requireLabels(rows, "Without fold " + heldOut + ", every row");
    return new ShardTrack(estimator, rows, centres);
  }

  private Moments without(int heldOut) {
    return heldOut < 0
        ? all
        : Moments.union(
            folds.keySet().stream().filter(fold -> fold != heldOut).map(folds::get).toList());
  }

  /** Does some work on the rows outside each of these folds. */
  <T> List<T> each(List<Integer> heldOuts, BiFunction<Integer, EmpiricalRisk, T> work) {
    if (leastSquares) {
      return heldOuts.stream()
          .map(heldOut -> work.apply(heldOut, fromMoments(without(heldOut))))
          .toList();
    }
    Map<Integer, T> results = new ConcurrentHashMap<>();
    new Lockstep(shards, estimator.loss().spec(), centres)
        .run(
            heldOuts.stream()
                .map(
                    heldOut ->
                        new Lockstep.Job(
                            heldOut,
                            without(heldOut).weight(),
                            risk -> results.put(heldOut, work.apply(heldOut, risk))))
                .toList());
    return heldOuts.stream().map(results::get).toList();
  }

  private EmpiricalRisk fromMoments(Moments rows) {
    return new LeastSquares(
        rows, centres, estimator.loss().curvature().lower(), estimator.algebra());
  }

  /** For each fold, its rows' mean error under each of the given base coefficients. */
  Map<Integer, double[]> errors(Map<Integer, double[][]> bases, Metric metric) {
    Map<Integer, double[]> errors = new HashMap<>();
    if (leastSquares && (metric == Metric.LOSS || metric == Metric.MSE)) {
      double unit = metric == Metric.LOSS ? 1 : 2 / estimator.loss().curvature().lower();
      bases.forEach(
          (fold, fits) -> {
            EmpiricalRisk held = fromMoments(Objects.requireNonNull(folds.get(fold)));
            errors.put(fold, Vectors.of(fits.length, k -> unit * held.at(fits[k]).value()));
          });
    } else {
      shards
          .summarize(new ScorePass(estimator.loss().spec(), metric, centres, bases))
          .forEach((fold, sums) -> errors.put(fold, Vectors.scaled(1 / weight(fold), sums)));
    }
    return errors;
  }
}
