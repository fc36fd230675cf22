package org.onsager.app.report;

import java.util.List;
import java.util.Optional;
import org.onsager.app.model.FittedModel;
import org.onsager.app.result.Evaluation;

/** An evaluation in a sentence or two. */
final class Verdicts {

  private Verdicts() {}

  /** The model beside the constant one, in the measure that its users know best. */
  static String quality(Quality quality, FittedModel model) {
    return quality.verdict(model) + " " + quality.figures(model);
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
