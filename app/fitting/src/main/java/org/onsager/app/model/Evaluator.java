package org.onsager.app.model;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.onsager.algorithms.evaluation.Measures;
import org.onsager.algorithms.evaluation.Ranking;
import org.onsager.algorithms.fit.ConstantModel;
import org.onsager.algorithms.fit.Samples;
import org.onsager.app.result.Evaluation;
import org.onsager.core.function.Responses;
import org.onsager.core.linear.Vectors;
import org.onsager.scorer.model.Training;

/** Measures a model's links on labelled rows in every metric that suits it. */
public final class Evaluator {
  private Evaluator() {}

  /**
   * Evaluates given links, such as held-out ones, as the model would turn them into predictions.
   *
   * @param rows whose features are not read. Two classes are labelled −1 and +1, classes against
   *     the rest by their positions, and a joint loss has its responses
   * @param links by output and then by row, with offsets
   */
  public static Evaluation of(FittedModel model, Samples rows, double[][] links) {
    int[] weighted = Vectors.support(rows.weights());
    double[][] scored =
        Arrays.stream(links).map(each -> Vectors.select(each, weighted)).toArray(double[][]::new);
    Scoring.requireFinite(scored);
    return evaluate(
        model, weighted.length == rows.rows() ? rows : rows.selectRows(weighted), scored);
  }

  private static Evaluation evaluate(FittedModel model, Samples rows, double[][] links) {
    Measures measures = new Measures(model.criterion(), StoredModels.of(model), rows);
    List<String> notices = new ArrayList<>();
    if (model.training().isEmpty() && !model.fits(Responses.Kind.SURVIVAL)) {
      notices.add(
          "The model does not hold the constant of its training rows, so the baseline is the best"
              + " constant for the rows that are scored.");
    }
    double[] constants =
        model
            .training()
            .map(Training::constants)
            .orElseGet(() -> ConstantModel.of(model.criterion(), rows));
    Map<String, Double> metrics = measures.metrics(links);
    if (!metrics.values().stream().allMatch(Double::isFinite)) {
      notices.add("Some metrics are not finite numbers. Check the rows' values and their units.");
    }
    Optional<Ranking> ranking = measures.ranking(links);
    return new Evaluation(
        Math.round(Vectors.sum(rows.counts())),
        metrics,
        measures.metrics(
            Arrays.stream(constants)
                .mapToObj(constant -> Vectors.of(rows.rows(), i -> constant + rows.offsets()[i]))
                .toArray(double[][]::new)),
        measures.confusion(links),
        ranking.map(all -> all.tenths(Evaluation.Tenth::new)).orElse(List.of()),
        ranking
            .filter(unused -> model.schema().classes().isPresent())
            .map(all -> all.roc(Evaluation.RocPoint::new))
            .orElse(List.of()),
        notices);
  }
}
