package org.onsager.algorithms.fit;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.ObjIntConsumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.onsager.algorithms.path.Folds;
import org.onsager.algorithms.path.TrainingSet;
import org.onsager.algorithms.pooled.Axes;
import org.onsager.algorithms.pooled.EmpiricalRisk;
import org.onsager.algorithms.pooled.LeastSquares;
import org.onsager.algorithms.pooled.Lockstep;
import org.onsager.algorithms.pooled.Moments;
import org.onsager.algorithms.pooled.ScorePass;
import org.onsager.algorithms.pooled.Survey;
import org.onsager.algorithms.risk.Pool;
import org.onsager.algorithms.risk.Scorer;
import org.onsager.algorithms.scaling.Standardization;
import org.onsager.algorithms.shard.Shards;
import org.onsager.core.InvalidInputException;
import org.onsager.core.Memory;
import org.onsager.core.function.LabelDomain;
import org.onsager.core.function.Loss;
import org.onsager.core.function.Metric;
import org.onsager.core.function.Regularizer;
import org.onsager.core.linear.Vectors;
import org.onsager.core.numerics.ColumnMoments;
import org.onsager.core.validation.Errors;
import org.onsager.core.validation.Resampling;
import org.onsager.core.validation.Risk;

/**
 * A {@link Design} whose rows stay where they are, after a first pass for their moments. The
 * squared loss needs no other. Any other smooth loss takes a pass per step of proximal Newton,
 * which all folds share.
 */
final class ShardDesign extends Design implements Folds {

  private static final int ALL = -1;

  private final Shards shards;
  private final boolean leastSquares;

  /** By the shards' own numbers, among which there may be gaps. */
  private final NavigableMap<Integer, Moments> folds;

  private final List<Integer> numbers;
  private final Moments all;
  private final double[] centres;
  private final Map<Integer, Standardization> standardizations = new ConcurrentHashMap<>();

  ShardDesign(Estimator estimator, Shards shards) {
    super(estimator);
    Loss loss = estimator.loss();
    int width = shards.columns();
    if (loss.derivatives().isEmpty()) {
      throw InvalidInputException.of(
          "A distributed fit needs a smooth loss, and '%s' has a kink. Use one such as huber or"
              + " squared-hinge.",
          loss.spec());
    }
    if (width > Shards.MAX_COLUMNS) {
      throw InvalidInputException.of(
          "There are %s columns, and a distributed fit takes %s at most.",
          width, Shards.MAX_COLUMNS);
    }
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
    this.numbers = List.copyOf(folds.keySet());
    this.all = Moments.union(List.copyOf(folds.values()));
    this.centres = Vectors.of(width, j -> all.meanFrom(j, 0));
    standardizations.put(ALL, standardized(all, "Every row"));
  }

  private Standardization standardized(Moments rows, String subject) {
    Loss loss = estimator.loss();
    double least = rows.minimum(rows.width());
    if (!Double.isFinite(rows.weight() + rows.variance(rows.width()))) {
      throw new InvalidInputException(
          "The labels or the weights are too large to be summed. Change their unit.");
    }
    if (least == rows.maximum(rows.width())
        && (loss.labels() == LabelDomain.BINARY || loss.escapeDirection(least) != 0)) {
      throw InvalidInputException.of(
          "%s has the same label, so the loss '%s' has nothing to fit.", subject, loss.spec());
    }

    return estimator.standardization(
        IntStream.range(0, rows.width()).mapToObj(rows::column).toArray(ColumnMoments[]::new));
  }

  @Override
  public long rows() {
    return all.rows();
  }

  @Override
  public List<StandardErrors> standardErrors(Regularizer penalty, Fit fit, Optional<Errors> kind) {
    return List.of();
  }

  @Override
  Standardization standardization() {
    return Objects.requireNonNull(standardizations.get(ALL));
  }

  @Override
  Optional<LocalSet> inMemory() {
    return Optional.empty();
  }

  @Override
  <T> T onAllRows(Function<TrainingSet, T> work) {
    List<T> result = new ArrayList<>();
    run(List.of(ALL), (rows, heldOut) -> result.add(work.apply(rows)));
    return result.get(0);
  }

  /** The shards' own folds, whatever the options say of folds and seed. */
  @Override
  Resampling resampling(TuningOptions options) {
    Scorer.requireSuited(estimator.loss(), estimator.metric(options));
    if (estimator.metric(options) == Metric.AUC) {
      throw new InvalidInputException(
          "The metric 'auc' ranks all rows at once, which a distributed fit cannot. Use loss or"
              + " misclassification.");
    }
    if (count() < 2) {
      throw new InvalidInputException("Cross-validation needs rows in 2 folds or more.");
    }
    return new Resampling.Folds(count());
  }

  @Override
  Folds folds(Resampling resampling, long seed) {
    if (!resampling.equals(new Resampling.Folds(count()))) {
      throw new InvalidInputException(
          "This tuner deals folds of its own, and distributed rows are dealt already. Use cv.");
    }
    return this;
  }

  @Override
  public int count() {
    return numbers.size();
  }

  @Override
  public void each(Consumer<TrainingSet> onAll, ObjIntConsumer<TrainingSet> withoutFold) {
    run(
        Stream.concat(Stream.of(ALL), numbers.stream()).toList(),
        (rows, heldOut) -> {
          if (heldOut == ALL) {
            onAll.accept(rows);
          } else {
            withoutFold.accept(rows, numbers.indexOf(heldOut));
          }
        });
  }

  private void run(List<Integer> heldOuts, ObjIntConsumer<TrainingSet> work) {
    List<Lockstep.Job> jobs = new ArrayList<>();
    for (int heldOut : heldOuts) {
      Moments rows =
          heldOut == ALL
              ? all
              : Moments.union(
                  numbers.stream().filter(fold -> fold != heldOut).map(folds::get).toList());
      Standardization standardization =
          standardizations.computeIfAbsent(
              heldOut, unused -> standardized(rows, "Without fold " + heldOut + ", every row"));
      ShardSet set = new ShardSet(estimator, rows, standardization, centres);
      if (leastSquares) {
        work.accept(set.from(fromMoments(rows)), heldOut);
      } else {
        jobs.add(
            new Lockstep.Job(heldOut, rows.weight(), loss -> work.accept(set.from(loss), heldOut)));
      }
    }
    if (!jobs.isEmpty()) {
      new Lockstep(shards, estimator.loss().spec(), centres).run(jobs);
    }
  }

  private EmpiricalRisk fromMoments(Moments rows) {
    return new LeastSquares(
        rows, centres, estimator.loss().curvature().lower(), estimator.algebra());
  }

  /** The standard error of the pooled risk is that of a mean over the folds. */
  @Override
  public Scores scores(Metric metric, int lambdas) {
    Map<Integer, double[][]> bases = new ConcurrentHashMap<>();
    return new Scores() {
      @Override
      public ObjIntConsumer<double[]> without(int fold) {
        double[][] fits = new double[lambdas][];
        bases.put(numbers.get(fold), fits);
        Axes axes = Objects.requireNonNull(standardizations.get(numbers.get(fold))).axes(centres);
        return (coefficients, k) -> fits[k] = axes.toBase(coefficients);
      }

      @Override
      public IntFunction<Risk> pool() {
        List<double[]> errors = errors(new TreeMap<>(bases), metric);
        double[] weights = folds.values().stream().mapToDouble(Moments::weight).toArray();
        Pool pool =
            new Pool(
                metric,
                weights,
                folds.values().stream().mapToDouble(Moments::rows).toArray(),
                Optional.of(IntStream.range(0, weights.length).toArray()));
        IntFunction<double[]> column = k -> errors.stream().mapToDouble(fold -> fold[k]).toArray();
        return k -> pool.mean(column.apply(k), column.apply(lambdas));
      }
    };
  }

  /**
   * For each fold in turn, its rows' mean error under each of the given base coefficients, and last
   * their mean floor.
   */
  private List<double[]> errors(Map<Integer, double[][]> bases, Metric metric) {
    boolean fromMoments = leastSquares && (metric == Metric.LOSS || metric == Metric.MSE);
    Map<Integer, double[]> sums =
        fromMoments
            ? Map.of()
            : shards.summarize(new ScorePass(estimator.loss().spec(), metric, centres, bases));
    List<double[]> errors = new ArrayList<>();
    bases.forEach(
        (fold, fits) -> {
          Moments rows = Objects.requireNonNull(folds.get(fold));
          if (fromMoments) {
            double unit = metric == Metric.LOSS ? 1 : 2 / estimator.loss().curvature().lower();
            EmpiricalRisk held = fromMoments(rows);
            errors.add(
                Vectors.of(
                    fits.length + 1, k -> k == fits.length ? 0 : unit * held.at(fits[k]).value()));
          } else {
            errors.add(Vectors.scaled(1 / rows.weight(), Objects.requireNonNull(sums.get(fold))));
          }
        });
    return errors;
  }
}
