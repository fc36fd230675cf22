package org.onsager.app;

import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;

/**
 * A model's answer for one row.
 *
 * @param link the linear predictor, with intercept and offset
 * @param value on the response's scale; for a classifier, +1 for the positive class and else −1
 * @param label a classifier's class, as the training data wrote it
 * @param probability of the positive class, if the loss gives one
 * @param probabilities a multiclass model's, by label and normalised to sum to 1, if the loss gives
 *     any. Link and probability are then the predicted class's, and the value is its position
 */
public record Prediction(
    double link,
    double value,
    Optional<String> label,
    OptionalDouble probability,
    Map<String, Double> probabilities) {}
