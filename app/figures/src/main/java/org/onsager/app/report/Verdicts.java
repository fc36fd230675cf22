package org.onsager.app.report;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.DoubleFunction;
import org.onsager.app.model.FittedModel;
import org.onsager.app.result.Evaluation;
import org.onsager.core.function.Responses;

/** An evaluation in a sentence or two. */
final class Verdicts {
  /** A model that removes less than this share of the error is hardly better than none. */
  private static final double SLIGHT = 0.05;

  private Verdicts() {}

  /** The model beside the constant one, in the measure that its users know best. */
  static String quality(Scores scores) {
    Evaluation evaluation = scores.evaluation();
    // These are 0 for a perfect model, so a share of them means something.
    String key = evaluation.metrics().containsKey("deviance") ? "deviance" : "loss";
    double constant = value(evaluation.baseline(), key);
    double gain = (constant - value(evaluation.metrics(), key)) / Math.abs(constant);
    String verdict =
        !(gain > 1e-9)
            ? "No. By its loss, it does not beat"
            : gain < SLIGHT && !scores.model().fits(Responses.Kind.SURVIVAL)
                ? "It barely beats"
                : "It beats";
    return Wording.format(
        "%s the constant model on %s: %s.", verdict, scores.weightedSubject(), comparison(scores));
  }

  private static String comparison(Scores scores) {
    FittedModel model = scores.model();
    Map<String, Double> own = scores.evaluation().metrics();
    if (own.containsKey("misclassification")) {
      String auc = Wording.apart(value(own, "auc"), 1);
      return "it misclassifies "
          + against(scores, "misclassification", Wording::percent)
          + Wording.when(own.containsKey("auc"), ", and its AUC is %s where chance has 0.5", auc);
    }
    if (own.containsKey("concordance")) {
      return "it puts "
          + Wording.percent(value(own, "concordance"))
          + " of comparable pairs in the right order, where chance has 50%";
    }
    if (model.fits(Responses.Kind.QUANTITIES) || model.criterion().isLeastSquares()) {
      return Wording.format(
          "its root mean squared error%s is %s%s",
          model.labels().isEmpty() ? "" : " over all targets",
          against(scores, "mse", square -> Wording.number(Math.sqrt(square))),
          removed(scores.evaluation(), "mse", "squared error"));
    }
    String key = own.containsKey("deviance") ? "mae" : "loss";
    String values = against(scores, key, Wording::number);
    String removed = removed(scores.evaluation(), "deviance", "deviance");
    return "its " + Wording.metric(key) + " is " + values + removed;
  }

  /** The model's value of a metric, and the constant model's. */
  private static String against(Scores scores, String key, DoubleFunction<String> text) {
    return text.apply(value(scores.evaluation().metrics(), key))
        + " against "
        + text.apply(value(scores.evaluation().baseline(), key));
  }

  private static String removed(Evaluation evaluation, String key, String name) {
    double share = 1 - value(evaluation.metrics(), key) / value(evaluation.baseline(), key);
    return share > 1e-9 && share <= 1
        ? ", and it removes " + Wording.percent(share) + " of the " + name
        : "";
  }

  private static double value(Map<String, Double> metrics, String key) {
    return metrics.getOrDefault(key, Double.NaN);
  }

  /** How far a classifier's probabilities are from the shares that were seen, if it gives any. */
  static Optional<String> calibration(Scores scores) {
    List<Evaluation.Tenth> tenths = scores.evaluation().tenths();
    if (!scores.model().hasProbabilities() || tenths.isEmpty()) {
      return Optional.empty();
    }
    double gap = 0;
    double chance = 0;
    for (Evaluation.Tenth tenth : tenths) {
      double predicted = Math.max(0, Math.min(1, tenth.predicted().orElseThrow()));
      gap += Math.abs(tenth.observed() - predicted) / tenths.size();
      // The mean absolute value of a normal variable is √(2/π) deviations.
      double variance = predicted * (1 - predicted) * tenths.size() / scores.effectiveRows();
      chance += Math.sqrt(2 / Math.PI * variance) / tenths.size();
    }
    return Optional.of(
        Wording.format(
            "Over the tenths of %s, its probabilities miss the observed shares by %s percentage"
                + " points on average; chance alone gives about %s.",
            scores.subject(), Wording.points(gap), Wording.points(chance)));
  }
}
