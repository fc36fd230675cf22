package org.onsager.algorithms.fit;

import java.util.Arrays;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.ObjIntConsumer;
import org.onsager.algorithms.risk.Portions;
import org.onsager.algorithms.risk.Scorer;
import org.onsager.algorithms.risk.Splits;
import org.onsager.core.Memory;
import org.onsager.core.function.LabelDomain;
import org.onsager.core.function.Metric;
import org.onsager.core.linear.Matrix;
import org.onsager.core.linear.Vectors;
import org.onsager.core.validation.Resampling;
import org.onsager.core.validation.Risk;

/** Folds of rows in memory. Each training set has a standardisation of its own. */
final class RowFolds implements Folds {
  private final Estimator estimator;
  private final RowSet all;
  private final Samples rows;
  private final Portions portions;
  private final Splits splits;
  private final boolean grouped;

  /** These are kept from one path to the next. The matrices are not, since all would not fit. */
  private final Map<Integer, Standardization> standardizations = new ConcurrentHashMap<>();

  RowFolds(Estimator estimator, RowSet all, Resampling resampling, long seed) {
    this.estimator = estimator;
    this.all = all;
    this.rows = all.rows();
    this.portions =
        Portions.draw(
            resampling,
            rows.labels(),
            rows.counts(),
            estimator.loss().labels() == LabelDomain.BINARY,
            seed);
    this.splits = portions.splits();
    this.grouped = resampling instanceof Resampling.Groups;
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

  private RowSet without(int fold) {
    double[] weights = rows.weights().clone();
    for (int portion : splits.heldOut(fold)) {
      int row = portions.rows()[portion];
      weights[row] *= 1 - portions.counts()[portion] / rows.counts()[row];
    }
    Samples training = rows.withWeights(weights).normalized();
    Standardization standardization = standardizations.get(fold);
    if (standardization == null) {
      standardization = estimator.standardization(training);
      standardizations.put(fold, standardization);
    }
    return new RowSet(estimator, training, standardization);
  }

  @Override
  public Scores scores(Scorer scorer, int lambdas) {
    Memory.require(
        8.0 * lambdas * portions.rows().length,
        "Keeping " + lambdas + " held-out predictions per row",
        "Use fewer values of lambda.");
    int[] rowOf = portions.rows();
    double[][] links = new double[lambdas][rowOf.length];
    return new Scores() {
      @Override
      public ObjIntConsumer<double[]> without(int fold, Standardization standardization) {
        int[] held = splits.heldOut(fold);
        Matrix features =
            standardization.design(
                rows.features()
                    .selectRows(Arrays.stream(held).map(portion -> rowOf[portion]).toArray()));
        return (coefficients, k) -> {
          double[] predictions = features.times(coefficients, estimator.algebra());
          // A fold's level falls with each positive that it holds out, which pooled ranks must not
          // see.
          double level =
              scorer.metric() == Metric.AUC && standardization.hasIntercept()
                  ? level(standardization.restore(coefficients))
                  : 0;
          for (int i = 0; i < held.length; i++) {
            links[k][held[i]] = predictions[i] - level + rows.offsets()[rowOf[held[i]]];
          }
        };
      }

      @Override
      public IntFunction<Risk> pool() {
        double[] weights =
            Vectors.of(
                rowOf.length,
                p -> rows.weights()[rowOf[p]] * portions.counts()[p] / rows.counts()[rowOf[p]]);
        Function<double[], Risk> score =
            scorer.on(
                Vectors.select(rows.labels(), rowOf),
                splits.heldOutWeights(weights),
                portions.counts(),
                grouped ? Optional.of(splits.heldOutIn()) : Optional.empty());
        return k -> score.apply(links[k]);
      }
    };
  }

  /** A model's link at the mean of all rows. */
  private double level(LinearModel model) {
    return model.intercept()
        + Vectors.sum(Vectors.product(model.coefficients(), all.standardization().means()));
  }
}
