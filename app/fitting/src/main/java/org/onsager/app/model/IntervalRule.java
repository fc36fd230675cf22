package org.onsager.app.model;

import java.util.List;
import java.util.Optional;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;
import org.onsager.app.io.Options;
import org.onsager.app.result.PredictionInterval;
import org.onsager.app.score.IntervalEnds;
import org.onsager.core.InvalidInputException;
import org.onsager.core.Message;
import org.onsager.core.Numbers;
import org.onsager.core.function.LabelDomain;
import org.onsager.core.function.Loss;
import org.onsager.core.function.Responses;

/** Prediction intervals at one level, for a model that supports them. */
public final class IntervalRule {
  public static final Message.Setting INTERVAL = Message.Setting.of("interval", "withInterval");

  /** A gap between the level and the held-out coverage that a user must hear of. */
  private static final double NOTABLE_GAP = 0.03;

  private final FittedModel model;
  private final IntervalEnds ends;

  /**
   * Refuses a model that has no intervals, and a level that its rows do not support.
   *
   * @param refit the setting under which this kind of fit holds rows out
   */
  public IntervalRule(FittedModel model, double level, Message.Setting refit) {
    if (!(level > 0 && level < 1)) {
      throw new InvalidInputException(
          Message.of(
              INTERVAL,
              " takes a level above 0 and below 1, such as 0.9, not ",
              Numbers.exact(level),
              "."));
    }
    if (!suits(model)) {
      throw new InvalidInputException(
          Message.of(
                  INTERVAL,
                  " is for quantities, and this model predicts ",
                  model.classLabels().isEmpty() ? "a hazard." : "a class.")
              .mend(
                  model.classLabels().isEmpty()
                      ? Message.of("Ask for the chance to survive with ", Options.TIMES, ".")
                      : model.hasProbabilities()
                          ? "Leave it out: the probability says how sure a prediction is."
                          : "Leave it out, or fit a loss with probabilities, such as logistic."));
    }
    this.model = model;
    Training.Residuals residuals =
        model.training().map(Training::residuals).orElse(Training.Residuals.NONE).get();
    if (residuals.plain().isEmpty()) {
      throw new InvalidInputException(
          Message.of(INTERVAL, " needs the residuals of held-out rows, and this model has none.")
              .mend(
                  "Fit it again with ",
                  refit,
                  model.training().isPresent()
                      ? "."
                      : ", by this version of Onsager and on one machine."));
    }
    double highest = residuals.plain().get(0).highestLevel();
    if (level > highest) {
      throw new InvalidInputException(
          Message.of(
                  INTERVAL,
                  " ",
                  Numbers.exact(level),
                  " is beyond what the model's held-out rows support.")
              .mend("Ask for ", Numbers.exact(highest), " or less, or fit more rows."));
    }
    LabelDomain domain = domain(model);
    this.ends =
        new IntervalEnds(
            level,
            residuals.plain(),
            residuals.weighted(),
            variance(model),
            switch (domain) {
              case REAL, BINARY -> Double.NEGATIVE_INFINITY;
              case NON_NEGATIVE, PROPORTION -> 0;
              case POSITIVE -> Double.MIN_NORMAL;
            },
            domain == LabelDomain.PROPORTION ? 1 : Double.POSITIVE_INFINITY);
  }

  /** Whether the model predicts quantities. */
  public static boolean suits(FittedModel model) {
    return model.classLabels().isEmpty() && !model.fits(Responses.Kind.SURVIVAL);
  }

  /** The root of the variance at a mean, up to a factor; never 0. */
  static DoubleUnaryOperator deviation(FittedModel model) {
    return variance(model).andThen(IntervalEnds::deviation);
  }

  private static DoubleUnaryOperator variance(FittedModel model) {
    return model.criterion().scalar().flatMap(Loss::varianceFunction).orElse(mean -> 1);
  }

  public IntervalEnds ends() {
    return ends;
  }

  static LabelDomain domain(FittedModel model) {
    return model.criterion().scalar().map(Loss::labels).orElse(LabelDomain.REAL);
  }

  /** Whether a row's weight narrows its interval. */
  public boolean readsWeights() {
    return !ends.weighted().isEmpty();
  }

  /** A notice if the labels are too coarse for an interval at this level. */
  public Optional<Message> caution(boolean weighted) {
    double level = ends.level();
    double coverage = ends.table(0, weighted ? 1 : 0).coverage(level);
    return Math.abs(coverage - level) > NOTABLE_GAP
        ? Optional.of(
            Message.of(
                "So many labels are equal that no useful interval has the level ",
                Numbers.exact(level),
                ". These cover ",
                Numbers.rounded(coverage, 2),
                " of the held-out rows."))
        : Optional.empty();
  }

  /** By output. A weight that is not positive stands for one that is unknown. */
  public List<PredictionInterval> around(double[] links, double weight) {
    double[] means = model.responses(links);
    return IntStream.range(0, means.length)
        .mapToObj(
            k ->
                new PredictionInterval(
                    ends.low(k, links[k], means[k], weight),
                    ends.high(k, links[k], means[k], weight)))
        .toList();
  }
}
