package org.onsager.app.model;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.BiConsumer;
import org.onsager.algorithms.evaluation.Horizon;
import org.onsager.algorithms.evaluation.Measures;
import org.onsager.algorithms.evaluation.Ranking;
import org.onsager.algorithms.evaluation.RunningMeasures;
import org.onsager.algorithms.evaluation.Statistic;
import org.onsager.algorithms.fit.ConstantModel;
import org.onsager.algorithms.fit.Samples;
import org.onsager.app.io.Options;
import org.onsager.app.result.Evaluation;
import org.onsager.core.InvalidInputException;
import org.onsager.core.Numbers;
import org.onsager.core.function.Metric;
import org.onsager.core.function.Responses;
import org.onsager.core.linear.Vectors;
import org.onsager.scorer.model.SurvivalCurve;
import org.onsager.scorer.model.Thresholds;
import org.onsager.scorer.model.Training;

/** Measures a model's links on labelled rows in every metric that suits it. */
public final class Evaluator {
  private final FittedModel model;
  private final RunningMeasures own;
  private final RunningMeasures constant;

  private double count;

  /** Unless it is thorough, it leaves out what no summary of a fit shows. */
  Evaluator(FittedModel model, boolean thorough) {
    this.model = model;
    this.own =
        new RunningMeasures(
            model.criterion(),
            StoredModels.of(model),
            thorough ? RunningMeasures.Detail.ALL : RunningMeasures.Detail.TENTHS);
    FittedModel plain =
        model
            .thresholds()
            .flatMap(
                all ->
                    model
                        .training()
                        .map(kept -> model.with(new Thresholds(all.classes(), kept.constants()))))
            .orElse(model);
    this.constant =
        new RunningMeasures(
            plain.criterion(), StoredModels.of(plain), RunningMeasures.Detail.METRICS);
  }

  /**
   * Evaluates given links, such as held-out ones, as the model would turn them into predictions.
   *
   * @param rows whose features are not read. Two classes are labelled −1 and +1, classes against
   *     the rest by their positions, and a joint loss has its responses
   * @param links by output and then by row, with offsets
   */
  public static Evaluation of(FittedModel model, Samples rows, double[][] links) {
    return of(model, rows, links, Checks.NONE, Map.of());
  }

  /** The same with no standard errors, no Gini index and no recalibration. */
  public static Evaluation briefly(FittedModel model, Samples rows, double[][] links) {
    return new Evaluator(model, false).whole(rows, links, Checks.NONE, Map.of());
  }

  /** The same with these checks, and the sums that they asked for. */
  public static Evaluation of(
      FittedModel model,
      Samples rows,
      double[][] links,
      Checks checks,
      Map<String, List<Evaluation.Level>> by) {
    return new Evaluator(model, true).whole(rows, links, checks, by);
  }

  private Evaluation whole(
      Samples rows, double[][] links, Checks checks, Map<String, List<Evaluation.Level>> by) {
    int[] weighted = Vectors.support(rows.weights());
    return finish(
        weighted.length == rows.rows() ? rows : rows.selectRows(weighted),
        Vectors.selectEach(links, weighted),
        Measures.alone(weighted.length),
        checks.horizon(),
        by);
  }

  /** Whether rows may come in batches. Risk sets couple them, as does a baseline fitted to them. */
  boolean takesBatches() {
    return model.training().isPresent() && !model.fits(Responses.Kind.SURVIVAL);
  }

  /** Whether a plugin's loss couples these rows, which shows only in its Hessian. */
  boolean couples(Samples rows, double[][] links) {
    return model
        .criterion()
        .joint()
        .filter(loss -> loss.on(rows.asResponses()).at(links).coupling(0, links[0]).length > 0)
        .isPresent();
  }

  /** Takes rows that all have a weight. */
  void add(Samples rows, double[][] links, int[] groups) {
    Scoring.requireFinite(links);
    double[] constants =
        model.thresholds().isPresent()
            ? new double[1]
            : model
                .training()
                .map(Training::constants)
                .orElseGet(() -> ConstantModel.of(model.criterion(), rows));
    own.add(rows, links, groups);
    constant.add(
        rows,
        Vectors.table(
            constants.length, k -> Vectors.of(rows.rows(), i -> constants[k] + rows.offsets()[i])),
        groups);
    count += Vectors.sum(rows.counts());
  }

  /** What it holds of the rows so far. */
  double bytes() {
    return own.bytes() + constant.bytes();
  }

  /** Takes the last rows, which for a horizon are all of them. */
  Evaluation finish(
      Samples rows,
      double[][] links,
      int[] groups,
      OptionalDouble time,
      Map<String, List<Evaluation.Level>> by) {
    add(rows, links, groups);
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
    Map<String, Double> baseline = constant.metrics();
    Map<String, Double> errors = own.standardErrors();
    Map<String, Double> calibration = new LinkedHashMap<>();
    BiConsumer<String, Statistic> put =
        (name, found) -> {
          metrics.put(name, found.value());
          errors.put(name, found.standardError());
        };
    own.gini()
        .ifPresent(
            gini -> {
              put.accept(RunningMeasures.GINI, gini);
              baseline.put(RunningMeasures.GINI, 0.0);
            });
    Optional<Horizon> horizon =
        time.stream().mapToObj(at -> horizon(rows, links[0], at)).findFirst();
    horizon.ifPresent(
        at -> {
          put.accept(Metric.BRIER.toString(), at.brier(groups));
          baseline.put(Metric.BRIER.toString(), at.baseline());
        });
    own.calibration()
        .forEach(
            (name, found) -> {
              calibration.put(name, found.value());
              errors.put(name, found.standardError());
            });
    errors.values().removeIf(error -> !Double.isFinite(error));
    Optional<Ranking> ranking = own.ranking();
    return new Evaluation(
        Math.round(count),
        metrics,
        baseline,
        own.confusion(),
        horizon
            .map(at -> at.parts(Evaluation.Tenth::new))
            .or(() -> ranking.map(all -> all.tenths(Evaluation.Tenth::new)))
            .orElse(List.of()),
        ranking
            .filter(unused -> model.schema().classes().isPresent())
            .map(all -> all.roc(Evaluation.RocPoint::new))
            .orElse(List.of()),
        errors,
        calibration,
        by,
        time,
        notices);
  }

  private Horizon horizon(Samples rows, double[] links, double time) {
    Horizon.obstacle(rows, time)
        .ifPresent(
            obstacle -> {
              throw InvalidInputException.of(
                  "The chances at %s %s cannot be judged, since %s.",
                  Options.HORIZON, Numbers.exact(time), obstacle);
            });
    List<SurvivalCurve> curves = model.baseline().orElseThrow().curves();
    return new Horizon(
        rows,
        time,
        Vectors.of(
            links.length,
            i ->
                1
                    - curves
                        .get((int) rows.responses()[Responses.STRATUM][i])
                        .survival(links[i], time)));
  }

  /** The median follow-up of these rows, rounded, if a survival model can be judged there. */
  public static OptionalDouble usualHorizon(FittedModel model, Samples rows) {
    return model.baseline().stream()
        .mapToDouble(
            unused ->
                Double.parseDouble(
                    Numbers.rounded(
                        Arrays.stream(rows.responses()[Responses.TIME])
                            .sorted()
                            .toArray()[rows.rows() / 2],
                        2)))
        .filter(time -> time > 0 && Horizon.obstacle(rows, time).isEmpty())
        .findFirst();
  }
}
