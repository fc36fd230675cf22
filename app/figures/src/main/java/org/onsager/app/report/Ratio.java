package org.onsager.app.report;

import java.util.Optional;
import org.onsager.app.model.FittedModel;
import org.onsager.scorer.expression.Expression;
import org.onsager.scorer.model.Family;

/** What the exponential of a coefficient multiplies, by the inverse link that the loss declares. */
record Ratio(String quantity, String heading) {
  private static final Ratio ODDS = new Ratio("odds", "Odds ratios");
  private static final Ratio RATE = new Ratio("rate", "Rate ratios");
  private static final Ratio MEAN = new Ratio("mean", "Ratios of means");
  private static final Ratio HAZARD = new Ratio("hazard", "Hazard ratios");

  /** Empty if the link is no logarithm. With several classes, the odds are against the first. */
  static Optional<Ratio> of(FittedModel model) {
    Family family = model.family();
    if (family.mean().equals(Optional.of(Expression.LOGISTIC))) {
      return Optional.of(ODDS);
    }
    if (!family.mean().equals(Optional.of(Expression.EXP))) {
      return Optional.empty();
    }
    return switch (family.labels()) {
      case CLASSES -> Optional.of(ODDS);
      case SURVIVAL -> Optional.of(HAZARD);
      case QUANTITIES -> Optional.empty();
      default -> Optional.of(model.criterion().hasUnitDispersion() ? RATE : MEAN);
    };
  }
}
