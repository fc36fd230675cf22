package org.onsager.algorithms.inference;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.onsager.algorithms.dependence.Partition;
import org.onsager.algorithms.fit.Criterion;
import org.onsager.algorithms.fit.Predictor;
import org.onsager.algorithms.fit.Samples;
import org.onsager.algorithms.risk.Portions;
import org.onsager.algorithms.risk.Splits;
import org.onsager.core.NoAnswerException;
import org.onsager.core.function.Metric;
import org.onsager.core.linear.LinearAlgebra;
import org.onsager.core.linear.Vectors;
import org.onsager.core.validation.Resampling;
import org.onsager.core.validation.Risk;

/**
 * The risk of a whole procedure. Each outer fold repeats all of it without the fold's rows: the
 * encoding, the class weights, the loss's own parameter, the tuning and the fit.
 *
 * @param loss that of the final fit, in which errors are measured
 * @param classes each row's, if the folds are to spread them evenly
 * @param balanced whether the classes are to weigh alike among the training rows
 */
public record NestedRisk(
    Samples rows,
    Criterion loss,
    Metric metric,
    Optional<double[]> classes,
    boolean balanced,
    LinearAlgebra algebra) {
  /** All that is done to the rows without one fold. It gives a predictor for each output. */
  public interface Procedure {
    List<? extends Predictor> fit(int fold, Samples training);
  }

  /** The portions index all rows, and hold none of weight 0. */
  public Portions deal(Resampling outer, long seed) {
    int[] used = Vectors.support(rows.weights());
    Portions dealt =
        Portions.draw(
            rows.onWeightedRows(outer),
            Vectors.select(classes.orElse(rows.labels()), used),
            Vectors.select(rows.counts(), used),
            classes.isPresent(),
            seed);
    return new Portions(Vectors.select(used, dealt.rows()), dealt.counts(), dealt.splits());
  }

  public Risk measure(Portions portions, Procedure procedure) {
    Splits splits = portions.splits();
    Map<Integer, double[]> links = new TreeMap<>();
    for (int fold = 0; fold < splits.count(); fold++) {
      Samples training =
          reweighted(rows.withCopies(portions.training(fold, rows.rows())).relearned());
      List<? extends Predictor> outputs = procedure.fit(fold, training);
      for (int k = 0; k < outputs.size(); k++) {
        double[] all = outputs.get(k).link(training.features(), algebra);
        // Pooled ranks must not see a fold's own level, which falls with each positive held out.
        double level =
            metric == Metric.AUC || !loss.hasIntercept()
                ? algebra.dot(all, rows.weights()) / Vectors.sum(rows.weights())
                : 0;
        double[] pooled = links.computeIfAbsent(k, output -> new double[portions.rows().length]);
        for (int portion : splits.heldOut(fold)) {
          int row = portions.rows()[portion];
          pooled[portion] = all[row] - level + rows.offsets()[row];
        }
      }
    }
    int[] held = splits.everHeldOut();
    Samples scored =
        rows.labelsOf(
            Vectors.select(portions.rows(), held), Vectors.select(portions.counts(), held));
    double[][] byOutput =
        links.values().stream().map(all -> Vectors.select(all, held)).toArray(double[][]::new);
    Optional<int[]> parts = splits.groups().map(of -> Vectors.select(of, held));
    Risk risk = loss.scorer(metric, scored, parts).apply(byOutput);
    if (!Double.isFinite(risk.value())) {
      throw new NoAnswerException(
          "The nested risk is not a finite number: a held-out row lies far outside the others.");
    }
    return risk;
  }

  private Samples reweighted(Samples training) {
    if (!balanced) {
      return training;
    }
    Partition all = Partition.of(classes.orElse(training.labels()));
    double[] totals = all.totals(training.weights());
    return training.withWeights(
        Vectors.of(
            training.rows(),
            i -> training.weights()[i] == 0 ? 0 : training.weights()[i] / totals[all.codes()[i]]));
  }
}
