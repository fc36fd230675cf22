package org.onsager.app.report;

import java.util.Optional;
import org.onsager.app.model.FittedModel;
import org.onsager.core.function.Loss;
import org.onsager.core.function.Responses;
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

  /** What a model's link is, in words. */
  static String unit(FittedModel model) {
    if (!model.classLabels().isEmpty() && !model.labels().isEmpty()) {
      return "score of each class";
    }
    String positive =
        model
            .schema()
            .classes()
            .map(pair -> " of '" + Wording.name(pair.positive()) + "'")
            .orElse(model.thresholds().isPresent() ? " of a higher class" : "");
    boolean plain =
        model
            .criterion()
            .scalar()
            .map(Loss::hasIdentityLink)
            .orElse(model.fits(Responses.Kind.QUANTITIES));
    return of(model)
            .map(ratio -> "log " + ratio.quantity())
            .orElse(!positive.isEmpty() ? "score" : plain ? "prediction" : "link")
        + positive;
  }
}
