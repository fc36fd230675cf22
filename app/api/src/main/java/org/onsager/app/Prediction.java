package org.onsager.app;

import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.IntStream;
import org.onsager.app.result.Explanation;
import org.onsager.app.result.PredictionInterval;
import org.onsager.core.NoAnswerException;
import org.onsager.core.Numbers;
import org.onsager.scorer.model.Answer;
import org.onsager.scorer.model.StoredModel;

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
  static Prediction of(StoredModel model, Answer answer, List<Explanation> explanations) {
    double[] links = answer.links;
    List<String> classes = model.classes();
    if (classes.isEmpty()) {
      return new Prediction(
          links[0],
          answer.means[0],
          Optional.empty(),
          OptionalDouble.empty(),
          Map.of(),
          byLabel(model, answer.means),
          Arrays.stream(answer.survival).boxed().toList(),
          IntStream.range(0, answer.lows.length)
              .mapToObj(k -> new PredictionInterval(answer.lows[k], answer.highs[k]))
              .toList(),
          explanations);
    }
    int predicted = answer.predictedClass();
    boolean two = answer.means.length == 1;
    int output = two ? 0 : predicted;
    boolean probabilities = model.family().hasProbabilities();
    return new Prediction(
        links[links.length == 1 ? 0 : output],
        two ? 2 * predicted - 1 : predicted,
        Optional.of(classes.get(predicted)),
        probabilities ? OptionalDouble.of(answer.means[output]) : OptionalDouble.empty(),
        probabilities ? byLabel(model, answer.means) : Map.of(),
        Map.of(),
        List.of(),
        List.of(),
        explanations);
  }

  private static Map<String, Double> byLabel(StoredModel model, double[] values) {
    Map<String, Double> named = new LinkedHashMap<>();
    model.meanLabels().forEach(label -> named.put(label, values[named.size()]));
    return Collections.unmodifiableMap(named);
  }

  /** The value. It throws for a relative hazard that is too large for a double. */
  @Override
  public double value() {
    if (Double.isNaN(value)) {
      throw new NoAnswerException(
          "The relative hazard is too large for a number. Use its logarithm, the link.");
    }
    return value;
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
   * quantity. Empty if the label is a word, or a relative hazard is too large.
   */
  public OptionalDouble number() {
    return label
        .map(Numbers::parse)
        .orElse(Double.isNaN(value) ? OptionalDouble.empty() : OptionalDouble.of(value));
  }
}
