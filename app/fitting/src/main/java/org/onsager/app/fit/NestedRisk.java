package org.onsager.app.fit;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.onsager.algorithms.fit.Criterion;
import org.onsager.algorithms.fit.Predictor;
import org.onsager.algorithms.fit.Samples;
import org.onsager.algorithms.risk.Portions;
import org.onsager.algorithms.risk.Splits;
import org.onsager.app.data.ClassWeights;
import org.onsager.app.io.Options;
import org.onsager.app.read.TrainingData;
import org.onsager.core.InvalidColumnException;
import org.onsager.core.InvalidInputException;
import org.onsager.core.NoAnswerException;
import org.onsager.core.function.Metric;
import org.onsager.core.function.Responses;
import org.onsager.core.linear.LinearAlgebra;
import org.onsager.core.linear.Vectors;
import org.onsager.core.validation.Resampling;
import org.onsager.core.validation.Risk;

/**
 * The risk of a whole procedure. Each outer fold repeats all of it without the fold's rows: the
 * class weights, the loss's own parameter, the tuning and the fit.
 *
 * @param loss the scalar or joint loss of the final fit, in which errors are measured
 * @param groups which rows are held out together, unless they are independent
 */
record NestedRisk(
    FitRequest request,
    TrainingData data,
    Criterion loss,
    Metric metric,
    Optional<Grouping> groups,
    LinearAlgebra algebra) {
  /** Empty unless it was asked for. The procedure gives a predictor for each output. */
  Optional<Risk> of(Function<TrainingData, List<? extends Predictor>> procedure) {
    return request.find(Options.NESTED).map(count -> measure(deal(count), procedure));
  }

  /** The portions index all rows, and hold none of weight 0. */
  private Portions deal(int count) {
    Samples rows = data.samples();
    long seed = request.control().seed() + 1;
    int[] used = Vectors.support(rows.weights());
    try {
      Resampling outer =
          GivenFolds.of(groups, rows)
              .map(given -> given.dealt(count, seed))
              .orElse(new Resampling.Folds(count));
      Portions dealt =
          Portions.draw(
              outer instanceof Resampling.Groups given
                  ? new Resampling.Groups(
                      Arrays.stream(used).map(i -> given.ofRows()[i]).toArray(), given.ordered())
                  : outer,
              Vectors.select(data.classes(loss).orElse(rows.labels()), used),
              Vectors.select(rows.counts(), used),
              data.classes(loss).isPresent(),
              seed);
      return new Portions(
          Arrays.stream(dealt.rows()).map(k -> used[k]).toArray(), dealt.counts(), dealt.splits());
    } catch (InvalidInputException e) {
      throw e.within("For the outer folds of ", Options.NESTED, ": ");
    }
  }

  private Risk measure(
      Portions portions, Function<TrainingData, List<? extends Predictor>> procedure) {
    Samples rows = data.samples();
    Splits splits = portions.splits();
    Map<Integer, double[]> links = new TreeMap<>();
    for (int fold = 0; fold < splits.count(); fold++) {
      Samples training =
          reweighted(rows.withCopies(portions.training(fold, rows.rows())).relearned());
      List<? extends Predictor> outputs = fitWithout(fold, training, procedure);
      for (int k = 0; k < outputs.size(); k++) {
        double[] all = outputs.get(k).link(training.features(), algebra);
        // Pooled ranks must not see a fold's own level, which falls with each positive held out.
        double level =
            metric == Metric.AUC || loss.fits(Responses.Kind.SURVIVAL)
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
            Arrays.stream(held).map(portion -> portions.rows()[portion]).toArray(),
            Vectors.select(portions.counts(), held));
    double[][] byOutput =
        links.values().stream().map(all -> Vectors.select(all, held)).toArray(double[][]::new);
    Optional<int[]> parts =
        splits.groups().map(of -> Arrays.stream(held).map(portion -> of[portion]).toArray());
    Risk risk = loss.scorer(metric, scored, parts).apply(byOutput);
    if (!Double.isFinite(risk.value())) {
      throw new NoAnswerException(
          "The nested risk is not a finite number: a held-out row lies far outside the others.");
    }
    return risk;
  }

  private List<? extends Predictor> fitWithout(
      int fold, Samples training, Function<TrainingData, List<? extends Predictor>> procedure) {
    String place = "Without outer fold " + (fold + 1);
    try {
      return procedure.apply(
          new TrainingData(
              data.schema(), training, Optional.empty(), data.target(), data.sha256()));
    } catch (InvalidColumnException e) {
      throw e.named(data.schema().layout().names());
    } catch (InvalidInputException e) {
      throw e.within(place, " of ", Options.NESTED, ": ");
    } catch (NoAnswerException e) {
      throw new NoAnswerException(place + " of the nested risk: " + e.getMessage());
    }
  }

  /** Classes that are to weigh alike do so among the training rows. */
  private Samples reweighted(Samples training) {
    if (request.classWeights() == ClassWeights.NONE || request.multiclass()) {
      return training;
    }
    double[] classes = data.classes(loss).orElse(training.labels());
    Map<Double, Double> totals = new HashMap<>();
    IntStream.range(0, classes.length)
        .forEach(i -> totals.merge(classes[i], training.weights()[i], Double::sum));
    return training.withWeights(
        Vectors.of(
            classes.length,
            i ->
                training.weights()[i] == 0
                    ? 0
                    : training.weights()[i] / totals.getOrDefault(classes[i], 1.0)));
  }
}
