package org.onsager.app.report;

import java.util.List;
import java.util.Map;
import java.util.Optional;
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
    String where =
        " on " + scores.subject() + (scores.weighted() ? ", by their weights" : "") + ": ";
    return verdict + " the constant model" + where + comparison(scores) + ".";
  }

  private static String comparison(Scores scores) {
    FittedModel model = scores.model();
    Map<String, Double> own = scores.evaluation().metrics();
    Map<String, Double> base = scores.evaluation().baseline();
    if (own.containsKey("misclassification")) {
      return "it misclassifies "
          + Wording.percent(value(own, "misclassification"))
          + " against "
          + Wording.percent(value(base, "misclassification"))
          + (own.containsKey("auc")
              ? ", and its AUC is " + Wording.apart(value(own, "auc"), 1) + " where chance has 0.5"
              : "");
    }
    if (own.containsKey("concordance")) {
      return "it puts "
          + Wording.percent(value(own, "concordance"))
          + " of comparable pairs in the right order, where chance has 50%";
    }
    if (model.fits(Responses.Kind.QUANTITIES) || model.criterion().isLeastSquares()) {
      return "its root mean squared error"
          + (model.labels().isEmpty() ? "" : " over all targets")
          + " is "
          + Wording.number(Math.sqrt(value(own, "mse")))
          + " against "
          + Wording.number(Math.sqrt(value(base, "mse")))
          + removed(own, base, "mse", "squared error");
    }
    String key = own.containsKey("deviance") ? "mae" : "loss";
    return "its "
        + Wording.metric(key)
        + " is "
        + Wording.number(value(own, key))
        + " against "
        + Wording.number(value(base, key))
        + removed(own, base, "deviance", "deviance");
  }

  private static String removed(
      Map<String, Double> own, Map<String, Double> base, String key, String name) {
    double share = 1 - value(own, key) / value(base, key);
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
        "Over the tenths of "
            + scores.subject()
            + ", its probabilities miss the observed shares by "
            + Wording.points(gap)
            + " percentage points on average; chance alone gives about "
            + Wording.points(chance)
            + ".");
  }
}
