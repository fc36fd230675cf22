package org.onsager.app.model;

import java.util.Optional;
import org.onsager.app.io.Options;
import org.onsager.core.InvalidInputException;
import org.onsager.core.Message;
import org.onsager.core.Numbers;
import org.onsager.core.function.Responses;
import org.onsager.scorer.model.IntervalEnds;
import org.onsager.scorer.model.Training;

/** Which prediction intervals a model supports, and what a user must hear of them. */
public final class IntervalRule {
  public static final Message.Setting INTERVAL = Message.Setting.of("interval", "withInterval");

  /** A gap between the level and the held-out coverage that a user must hear of. */
  private static final double NOTABLE_GAP = 0.03;

  private IntervalRule() {}

  /**
   * The ends at a level. Refuses a model that has no intervals, and a level that its rows do not
   * support.
   *
   * @param refit the setting under which this kind of fit holds rows out
   */
  public static IntervalEnds ends(FittedModel model, double level, Message.Setting refit) {
    if (!(level > 0 && level < 1)) {
      throw InvalidInputException.of(
          "%s takes a level above 0 and below 1, such as 0.9, not %s.",
          INTERVAL, Numbers.exact(level));
    }
    if (!suits(model)) {
      throw new InvalidInputException(
          Message.format(
                  "%s is for quantities, and this model predicts %s",
                  INTERVAL, model.classLabels().isEmpty() ? "a hazard." : "a class.")
              .mend(
                  "%s",
                  model.classLabels().isEmpty()
                      ? Message.format("Ask for the chance to survive with %s.", Options.TIMES)
                      : model.hasProbabilities()
                          ? "Leave it out: the probability says how sure a prediction is."
                          : "Leave it out, or fit a loss with probabilities, such as logistic."));
    }

    Training.Residuals residuals =
        model.training().map(Training::residuals).orElse(Training.Residuals.NONE).get();
    if (residuals.plain().isEmpty()) {
      throw new InvalidInputException(
          Message.format(
                  "%s needs the residuals of held-out rows, and this model has none.", INTERVAL)
              .mend(
                  "Fit it again with %s%s",
                  refit,
                  model.training().isPresent()
                      ? "."
                      : ", by this version of Onsager and on one machine."));
    }
    double highest = residuals.plain().get(0).highestLevel();
    if (level > highest) {
      throw new InvalidInputException(
          Message.format(
                  "%s %s is beyond what the model's held-out rows support.",
                  INTERVAL, Numbers.exact(level))
              .mend("Ask for %s or less, or fit more rows.", Numbers.exact(highest)));
    }
    return new IntervalEnds(level, residuals, model.family());
  }

  /** Whether the model predicts quantities. */
  public static boolean suits(FittedModel model) {
    return model.classLabels().isEmpty() && !model.fits(Responses.Kind.SURVIVAL);
  }

  /** A notice if the labels are too coarse for an interval at this level. */
  public static Optional<Message> caution(IntervalEnds ends, boolean weighted) {
    double level = ends.level();
    double coverage = ends.table(0, weighted ? 1 : 0).coverage(level);
    return Math.abs(coverage - level) > NOTABLE_GAP
        ? Optional.of(
            Message.format(
                "So many labels are equal that no useful interval has the level %s. These cover %s"
                    + " of the held-out rows.",
                Numbers.exact(level), Numbers.rounded(coverage, 2)))
        : Optional.empty();
  }
}
