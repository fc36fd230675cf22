package org.onsager.app.model;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.onsager.algorithms.evaluation.Ranking;
import org.onsager.algorithms.evaluation.RunningMeasures;
import org.onsager.algorithms.fit.ConstantModel;
import org.onsager.algorithms.fit.Samples;
import org.onsager.app.result.Evaluation;
import org.onsager.core.function.Responses;
import org.onsager.core.linear.Vectors;
import org.onsager.scorer.model.StoredModel;
import org.onsager.scorer.model.Training;

/** Measures a model's links on labelled rows in every metric that suits it. */
public final class Evaluator {
  private final FittedModel model;
  private final RunningMeasures own;
  private final RunningMeasures constant;
  private double count;

  Evaluator(FittedModel model) {
    StoredModel stored = StoredModels.of(model);
    this.model = model;
    this.own = new RunningMeasures(model.criterion(), stored, true);
    this.constant = new RunningMeasures(model.criterion(), stored, false);
  }

  /**
   * Evaluates given links, such as held-out ones, as the model would turn them into predictions.
   *
   * @param rows whose features are not read. Two classes are labelled −1 and +1, classes against
   *     the rest by their positions, and a joint loss has its responses
   * @param links by output and then by row, with offsets
   */
  public static Evaluation of(FittedModel model, Samples rows, double[][] links) {
    Evaluator evaluator = new Evaluator(model);
    int[] weighted = Vectors.support(rows.weights());
    evaluator.add(
        weighted.length == rows.rows() ? rows : rows.selectRows(weighted),
        Vectors.selectEach(links, weighted));
    return evaluator.finish();
  }

  /** Whether rows may come in batches. Risk sets couple them, as does a baseline fitted to them. */
  boolean takesBatches() {
    return model.training().isPresent() && !model.fits(Responses.Kind.SURVIVAL);
  }

  /** Whether a plugin's loss couples these rows, which shows only in its Hessian. */
  boolean couples(Samples rows, double[][] links) {
    return model
        .joint()
        .filter(loss -> loss.on(rows.asResponses()).at(links).coupling(0, links[0]).length > 0)
        .isPresent();
  }

  /** Takes rows that all have a weight. */
  void add(Samples rows, double[][] links) {
    Scoring.requireFinite(links);
    double[] constants =
        model
            .training()
            .map(Training::constants)
            .orElseGet(() -> ConstantModel.of(model.criterion(), rows));
    own.add(rows, links);
    constant.add(
        rows,
        Vectors.table(
            constants.length, k -> Vectors.of(rows.rows(), i -> constants[k] + rows.offsets()[i])));
    count += Vectors.sum(rows.counts());
  }

  /** What it holds of the rows so far. */
  double bytes() {
    return own.bytes() + constant.bytes();
  }

  Evaluation finish() {
    List<String> notices = new ArrayList<>();
    if (model.training().isEmpty() && !model.fits(Responses.Kind.SURVIVAL)) {
      notices.add(
          "The model does not hold the constant of its training rows, so the baseline is the best"
              + " constant for the rows that are scored.");
    }
    Map<String, Double> metrics = own.metrics();
    if (!metrics.values().stream().allMatch(Double::isFinite)) {
      notices.add("Some metrics are not finite numbers. Check the rows' values and their units.");
    }
    Optional<Ranking> ranking = own.ranking();
    return new Evaluation(
        Math.round(count),
        metrics,
        constant.metrics(),
        own.confusion(),
        ranking.map(all -> all.tenths(Evaluation.Tenth::new)).orElse(List.of()),
        ranking
            .filter(unused -> model.schema().classes().isPresent())
            .map(all -> all.roc(Evaluation.RocPoint::new))
            .orElse(List.of()),
        notices);
  }
}
