package org.onsager.app.report;

import java.util.Optional;
import org.onsager.app.model.FittedModel;
import org.onsager.scorer.expression.Expression;
import org.onsager.scorer.model.Family;

/** What the exponential of a coefficient multiplies, by the inverse link that the loss declares. */
enum Ratio {
  ODDS("odds", "Odds ratios"),
  RATE("rate", "Rate ratios"),
  MEAN("mean", "Ratios of means"),
  HAZARD("hazard", "Hazard ratios");

  private final String quantity;
  private final String heading;

  Ratio(String quantity, String heading) {
    this.heading = heading;
    this.quantity = quantity;
  }

  String quantity() {
    return quantity;
  }

  String heading() {
    return heading;
  }

  /** Empty if the link is no logarithm. With several classes, the odds are against the first. */
  static Optional<Ratio> of(FittedModel model) {
    Family family = model.family();
    if (family.mean().equals(Optional.of(Expression.LOGISTIC))) {
      return Optional.of(ODDS);
    }
    return family
        .mean()
        .filter(Expression.EXP::equals)
        .flatMap(
            exponential ->
                switch (family.labels()) {
                  case CLASSES -> Optional.of(ODDS);
                  case SURVIVAL -> Optional.of(HAZARD);
                  case QUANTITIES -> Optional.empty();
                  default -> Optional.of(model.criterion().hasUnitDispersion() ? RATE : MEAN);
                });
  }
}
