package org.onsager.app.report;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.DoubleUnaryOperator;
import org.onsager.algorithms.fit.ConstantModel;
import org.onsager.app.model.FittedModel;
import org.onsager.core.function.Metric;
import org.onsager.core.function.Responses;
import org.onsager.core.linear.Vectors;
import org.onsager.core.validation.Risk;
import org.onsager.scorer.json.JsonObject;
import org.onsager.scorer.json.JsonValue;

/**
 * How good a model is beside the constant one, in the figures that its users know best.
 *
 * @param metrics like the baseline, those of an evaluation that are finite
 * @param targets the R² of each of several targets
 */
record Quality(
    Scores.Kind kind,
    long rows,
    boolean weighted,
    Map<String, Double> metrics,
    Map<String, Double> baseline,
    Map<String, Double> targets) {
  /** A model that removes less than this share of the error is hardly better than none. */
  private static final double SLIGHT = 0.05;

  private static final int MAX_TARGETS = 5;

  static Quality of(Scores scores) {
    Map<String, Double> targets = new LinkedHashMap<>();
    if (scores.model().fits(Responses.Kind.QUANTITIES)) {
      scores.model().labels().forEach(name -> targets.put(name, explained(scores, targets.size())));
    }
    return new Quality(
        scores.kind(),
        scores.evaluation().rows(),
        scores.weighted(),
        finite(scores.evaluation().metrics()),
        finite(scores.evaluation().baseline()),
        finite(targets));
  }

  private static double explained(Scores scores, int target) {
    double[] labels = scores.rows().responses()[target];
    double[] weights = scores.rows().weights();
    double[] errors = Vectors.plus(labels, -1, scores.links()[target]);
    double mean = ConstantModel.mean(labels, weights);
    double[] centred = Vectors.of(labels.length, i -> labels[i] - mean);
    return 1
        - ConstantModel.mean(Vectors.product(errors, errors), weights)
            / ConstantModel.mean(Vectors.product(centred, centred), weights);
  }

  private static Map<String, Double> finite(Map<String, Double> values) {
    Map<String, Double> kept = new LinkedHashMap<>(values);
    kept.values().removeIf(value -> !Double.isFinite(value));
    return kept;
  }

  /** Pooled held-out scores rank too badly, which a tuner's estimate of a ranking allows for. */
  Quality with(Optional<Risk> estimate, boolean corrected) {
    Map<String, Double> mended = new LinkedHashMap<>(metrics);
    estimate
        .filter(risk -> kind == Scores.Kind.HELD_OUT)
        .filter(risk -> risk.metric().ranks())
        .ifPresent(risk -> mended.put(risk.metric().toString(), risk.value()));
    // So does an additive fit's for the rows that its folds lacked.
    estimate
        .filter(risk -> corrected && kind == Scores.Kind.HELD_OUT && risk.metric() == Metric.MSE)
        .ifPresent(
            risk -> {
              mended.computeIfPresent(
                  "r2", (key, share) -> 1 - (1 - share) * risk.value() / value(metrics, "mse"));
              mended.put("mse", risk.value());
            });
    return new Quality(kind, rows, weighted, finite(mended), baseline, targets);
  }

  /** Whether the model beats the constant, and on which rows. */
  String verdict(FittedModel model) {
    // These are 0 for a perfect model, so a share of them means something. Targets count alike,
    // whatever their units.
    double gain =
        targets.values().stream()
            .mapToDouble(share -> share)
            .average()
            .orElse(removed(baseline.containsKey("deviance") ? "deviance" : "loss"));
    return Wording.format(
        "The model %s a constant prediction on %s%s.",
        !(gain > 1e-9)
            ? "does not beat"
            : gain < SLIGHT && !model.fits(Responses.Kind.SURVIVAL) ? "barely beats" : "beats",
        kind.subject(rows),
        weighted ? ", by their weights" : "");
  }

  /** By how much. */
  String figures(FittedModel model) {
    if (metrics.containsKey("misclassification")) {
      return Wording.when(metrics.containsKey("auc"), "%s ", ranking("AUC", "auc"))
          + Wording.format(
              "It misclassifies %s of the rows, and the constant %s.",
              Wording.percent(value(metrics, "misclassification")),
              Wording.percent(value(baseline, "misclassification")));
    }
    if (model.fits(Responses.Kind.SURVIVAL)) {
      return metrics.containsKey("concordance")
          ? ranking("concordance (C-index)", "concordance")
          : "No row outlives an event, so there is no concordance.";
    }
    if (!targets.isEmpty()) {
      return Wording.format(
          "Its R² is %s.",
          Wording.list(
              targets.entrySet().stream()
                  .map(each -> share(each.getValue()) + " for " + Wording.name(each.getKey()))
                  .toList(),
              MAX_TARGETS));
    }
    if (model.fits(Responses.Kind.QUANTITIES) || model.criterion().isLeastSquares()) {
      return Wording.when(metrics.containsKey("r2"), "Its R² is %s. ", share(value(metrics, "r2")))
          + against("typical error (RMSE)", "mse", Math::sqrt);
    }
    boolean likelihood = metrics.containsKey("deviance");
    double gain = removed(likelihood ? "deviance" : "loss");
    String loss = Wording.metric(Metric.LOSS, model);
    return Wording.when(
            gain > 1e-9 && gain <= 1,
            likelihood ? "It explains %s of the %s. " : "It removes %s of the %s. ",
            Wording.percent(gain),
            likelihood ? "deviance" : loss)
        + (likelihood
            ? against("mean absolute error", "mae", value -> value)
            : against("mean loss", "loss", value -> value));
  }

  /** Held-out scores of a model with no signal fall below chance, which says nothing more. */
  private String ranking(String name, String key) {
    double value = value(metrics, key);
    return kind == Scores.Kind.HELD_OUT && value < 0.5
        ? "Its " + name + " is no better than the 0.5 of chance."
        : "Its " + name + " is " + share(value) + ", where chance has 0.5.";
  }

  private String against(String name, String key, DoubleUnaryOperator units) {
    double own = units.applyAsDouble(value(metrics, key));
    double constant = units.applyAsDouble(value(baseline, key));
    return Wording.format(
        "Its %s is %s, and the constant's %s.",
        name, Wording.number(own), Wording.number(constant));
  }

  /** To three decimals, or more where those would round up to perfect. */
  private static String share(double value) {
    return value > 0.99 && value < 1 - 1e-6
        ? Wording.apart(value, 1)
        : Wording.number(Math.rint(1000 * value) / 1000);
  }

  private double removed(String key) {
    double constant = value(baseline, key);
    return (constant - value(metrics, key)) / Math.abs(constant);
  }

  private static double value(Map<String, Double> metrics, String key) {
    return metrics.getOrDefault(key, Double.NaN);
  }

  JsonObject json() {
    return new JsonObject()
        .with("on", kind.toString())
        .with("rows", rows)
        .withFlag("weighted", weighted)
        .with("metrics", metrics)
        .with("baseline", baseline)
        .withAny("targets", Optional.of(targets).filter(each -> !each.isEmpty()));
  }

  static Quality read(JsonValue json) {
    json.withKeys("on", "rows", "weighted", "metrics", "baseline", "targets");
    return new Quality(
        json.get("on").oneOf(Scores.Kind.values()),
        json.get("rows").whole(),
        json.flag("weighted"),
        json.get("metrics").map(JsonValue::number),
        json.get("baseline").map(JsonValue::number),
        json.find("targets").map(each -> each.map(JsonValue::number)).orElse(Map.of()));
  }
}
