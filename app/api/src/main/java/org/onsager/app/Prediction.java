package org.onsager.app;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import org.onsager.app.result.Explanation;
import org.onsager.app.result.PredictionInterval;
import org.onsager.core.Numbers;

/**
 * A model's answer for one row.
 *
 * @param link the linear predictor, with intercept and offset
 * @param value on the response's scale; for a classifier its side, +1 for the positive class and
 *     else −1, even where the labels are 0 and 1. For the class itself, see {@link #label} and
 *     {@link #number}
 * @param label a classifier's class, as the training data wrote it
 * @param probability of the positive class, if the loss gives one
 * @param probabilities a multiclass model's, by label and normalised to sum to 1, if the loss gives
 *     any. Link and probability are then the predicted class's, and the value is its position
 * @param outputs for several targets, each one's prediction. Link and value are then the first
 *     one's
 * @param survival for a survival model, the chance to outlive each of {@link Model#withTimes its
 *     times}. The value is then the relative hazard, exp(link)
 * @param intervals after {@link Model#withInterval}, one for each target; else none
 * @param explanations after {@link Model#withExplanations}, one for each target, or for each of
 *     several classes; else none
 */
public record Prediction(
    double link,
    double value,
    Optional<String> label,
    OptionalDouble probability,
    Map<String, Double> probabilities,
    Map<String, Double> outputs,
    List<Double> survival,
    List<PredictionInterval> intervals,
    List<Explanation> explanations) {
  /** A prediction of one target, with nothing else asked of it. */
  public Prediction(
      double link,
      double value,
      Optional<String> label,
      OptionalDouble probability,
      Map<String, Double> probabilities) {
    this(link, value, label, probability, probabilities, Map.of(), List.of(), List.of(), List.of());
  }

  /** The interval around {@link #value}, if one was asked for. */
  public Optional<PredictionInterval> interval() {
    return intervals.stream().findFirst();
  }

  /** The parts of {@link #link}, if they were asked for. */
  public Optional<Explanation> explanation() {
    boolean ofClass = label.isPresent() && explanations.size() > 1;
    return explanations.stream().skip(ofClass ? (long) value : 0).findFirst();
  }

  /**
   * The prediction in the target's own numbers: 0 for the label "0", and {@link #value} for a
   * quantity. Empty if the label is a word.
   */
  public OptionalDouble number() {
    return label.map(Numbers::parse).orElse(OptionalDouble.of(value));
  }
}
