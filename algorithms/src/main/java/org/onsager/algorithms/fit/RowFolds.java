package org.onsager.algorithms.fit;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.ObjIntConsumer;
import org.onsager.algorithms.path.Folds;
import org.onsager.algorithms.path.TrainingSet;
import org.onsager.algorithms.risk.Portions;
import org.onsager.algorithms.risk.Splits;
import org.onsager.algorithms.scaling.Standardization;
import org.onsager.core.Memory;
import org.onsager.core.function.Metric;
import org.onsager.core.linear.Matrix;
import org.onsager.core.linear.Vectors;
import org.onsager.core.validation.Resampling;
import org.onsager.core.validation.Risk;

/** Folds of rows in memory. Each training set has a standardisation of its own. */
final class RowFolds implements Folds {

  private final Estimator estimator;
  private final LocalSet all;
  private final Samples rows;
  private final Portions portions;
  private final Splits splits;

  /** The portions whose held-out links are kept. */
  private final int[] sample;

  /** These are kept from one path to the next. */
  private final Map<Integer, Prepared> prepared = new ConcurrentHashMap<>();

  /** The held-out rows are kept only if the fold has an encoding of its own. */
  private record Prepared(
      Estimator estimator, Standardization standardization, Optional<Matrix> heldOut) {}

  RowFolds(Estimator estimator, LocalSet all, Resampling resampling, long seed) {
    this.estimator = estimator;
    this.all = all;
    this.rows = all.rows();
    Optional<double[]> classes = estimator.criterion().classes(rows);
    this.portions =
        Portions.draw(
            resampling, classes.orElse(rows.labels()), rows.counts(), classes.isPresent(), seed);
    this.splits = portions.splits();
    this.sample = HeldOut.sample(splits.everHeldOut());
  }

  /** The rows whose held-out links are kept. */
  Samples sampled() {
    return rows.labelsOf(
        Vectors.select(portions.rows(), sample), Vectors.select(portions.counts(), sample));
  }

  @Override
  public int count() {
    return splits.count();
  }

  @Override
  public void each(Consumer<TrainingSet> onAll, ObjIntConsumer<TrainingSet> withoutFold) {
    onAll.accept(all);
    // At worst the data stand twice already, and each fold at work copies them twice more. A path's
    // held-out predictions are a hundred numbers to the row.
    int workers = Math.min(count(), Runtime.getRuntime().availableProcessors());
    boolean parallel =
        Memory.fits(
            800.0 * rows.rows() + 12.0 * rows.features().storedEntries() * (2 + 2 * workers));
    (parallel ? estimator.algebra() : estimator.algebra().serial())
        .forEach(count(), fold -> withoutFold.accept(without(fold), fold));
  }

  private LocalSet without(int fold) {
    double[] counts = portions.training(fold, rows.rows());
    Samples encoded = rows.withCopies(counts).relearned();
    Samples training = encoded.normalized();
    Prepared own = prepared.get(fold);
    if (own == null) {
      own =
          new Prepared(
              estimator.adaptedTo(training),
              estimator.standardization(training),
              rows.encoder().map(unused -> heldOut(encoded, fold)));
      prepared.put(fold, own);
    }
    return own.estimator().on(training, own.standardization(), Vectors.sum(counts));
  }

  private Matrix heldOut(Samples encoded, int fold) {
    return encoded.features().selectRows(Vectors.select(portions.rows(), splits.heldOut(fold)));
  }

  @Override
  public Scores scores(Metric metric, int lambdas) {
    int outputs = estimator.criterion().outputs(rows);
    boolean shiftless = !estimator.criterion().hasIntercept();
    boolean ranks = metric == Metric.AUC || shiftless;
    double bytes = 8.0 * outputs * lambdas * portions.rows().length;
    Memory.require(
        bytes,
        "Keeping " + lambdas + " held-out predictions per row",
        "Use fewer values of lambda, or "
            + Memory.largerHeap(bytes + Runtime.getRuntime().maxMemory())
            + ".");
    int[] rowOf = portions.rows();
    double[][][] links = new double[lambdas][outputs][rowOf.length];
    double[][][] levels = new double[lambdas][outputs][count()];
    return new Scores() {
      @Override
      public ObjIntConsumer<double[]> without(int fold) {
        Prepared own = Objects.requireNonNull(prepared.get(fold));
        Standardization standardization = own.standardization();
        int[] held = splits.heldOut(fold);
        Matrix features =
            standardization.design(
                own.heldOut().orElseGet(() -> RowFolds.this.heldOut(rows, fold)));
        return (coefficients, k) -> {
          List<double[]> byOutput = standardization.byOutput(coefficients);
          for (int output = 0; output < outputs; output++) {
            double[] predictions = features.times(byOutput.get(output), estimator.algebra());
            // A fold's level falls with each positive that it holds out, which pooled ranks must
            // not see.
            double level =
                ranks && standardization.hasIntercept()
                    ? standardization.linkAt(all.standardization(), byOutput.get(output))
                    : 0;
            levels[k][output][fold] = shiftless ? 0 : level;
            for (int i = 0; i < held.length; i++) {
              links[k][output][held[i]] = predictions[i] - level + rows.offsets()[rowOf[held[i]]];
            }
          }
        };
      }

      @Override
      public IntFunction<Risk> pool() {
        double[] weights =
            Vectors.of(
                rowOf.length,
                p -> rows.weights()[rowOf[p]] * portions.counts()[p] / rows.counts()[rowOf[p]]);
        Function<double[][], Risk> score =
            all.scorer(
                metric, rowOf, splits.heldOutWeights(weights), portions.counts(), splits.groups());
        return k -> score.apply(links[k]);
      }

      @Override
      public Optional<double[][]> heldOut(int index) {
        double[][] kept = Vectors.selectEach(links[index], sample);
        for (int output = 0; output < outputs; output++) {
          for (int i = 0; i < sample.length; i++) {
            kept[output][i] += levels[index][output][splits.heldOutIn()[sample[i]]];
          }
        }
        return Optional.of(kept);
      }
    };
  }
}
