package org.onsager.algorithms.evaluation;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import org.onsager.core.linear.Vectors;

/** Weighted rows from the highest score down, with equal scores merged. */
public final class Ranking {
  /** Makes something of a tenth of the rows. */
  public interface Tenth<T> {
    /** From its mean prediction, its mean observation, and that over the mean of all rows. */
    T of(OptionalDouble predicted, double observed, OptionalDouble lift);
  }

  private static final int PARTS = 10;

  /** The ROC curve keeps a point whenever it has moved this far, along both axes together. */
  private static final double ROC_STEP = 0.005;

  private final double[] weights;
  private final double[] observed;
  private final double[] predicted;
  private final boolean predicts;

  /** The scores order the rows, and the predictions are on the scale of the observations. */
  Ranking(
      double[] scores, double[] rowWeights, double[] observations, Optional<double[]> predictions) {
    double[] levels = Vectors.of(scores.length, i -> -scores[i] + 0.0);
    Arrays.sort(levels);
    int size = 0;
    for (int i = 0; i < levels.length; i++) {
      if (size == 0 || levels[i] != levels[size - 1]) {
        levels[size++] = levels[i];
      }
    }
    weights = new double[size];
    observed = new double[size];
    predicted = new double[size];
    predicts = predictions.isPresent();
    for (int i = 0; i < scores.length; i++) {
      int level = Arrays.binarySearch(levels, 0, size, -scores[i] + 0.0);
      weights[level] += rowWeights[i];
      observed[level] += rowWeights[i] * observations[i];
      predicted[level] += predicts ? rowWeights[i] * predictions.get()[i] : 0;
    }
  }

  /** The rows in ten parts of equal weight. */
  public <T> List<T> tenths(Tenth<T> tenth) {
    double total = Vectors.sum(weights);
    double[] masses = new double[PARTS];
    double[] seen = new double[PARTS];
    double[] expected = new double[PARTS];
    double before = 0;
    for (int level = 0; level < weights.length; level++) {
      double from = before / total * PARTS;
      before += weights[level];
      double to = before / total * PARTS;
      for (int part = (int) from; part < Math.min(to, PARTS); part++) {
        double overlap = Math.min(to, part + 1) - Math.max(from, part);
        masses[part] += overlap;
        seen[part] += overlap * (observed[level] / weights[level]);
        expected[part] += overlap * (predicted[level] / weights[level]);
      }
    }
    double mean = Vectors.sum(observed) / total;
    return IntStream.range(0, PARTS)
        .mapToObj(
            k ->
                tenth.of(
                    predicts ? OptionalDouble.of(expected[k] / masses[k]) : OptionalDouble.empty(),
                    seen[k] / masses[k],
                    mean > 0
                        ? OptionalDouble.of(seen[k] / masses[k] / mean)
                        : OptionalDouble.empty()))
        .toList();
  }

  /** False and true positive rates, for observations of 0 and 1; empty unless both occur. */
  public <T> List<T> roc(BiFunction<Double, Double, T> point) {
    double[] others = Vectors.plus(weights, -1, observed);
    double positives = Vectors.sum(observed);
    double negatives = Vectors.sum(others);
    if (positives == 0 || negatives == 0) {
      return List.of();
    }
    List<T> points = new ArrayList<>(List.of(point.apply(0.0, 0.0)));
    double x = 0;
    double y = 0;
    double kept = 0;
    for (int level = 0; level + 1 < weights.length; level++) {
      x += others[level] / negatives;
      y += observed[level] / positives;
      double next = others[level + 1] / negatives + observed[level + 1] / positives;
      if (x + y + next - kept > ROC_STEP) {
        points.add(point.apply(Math.min(x, 1), Math.min(y, 1)));
        kept = x + y;
      }
    }
    points.add(point.apply(1.0, 1.0));
    return points;
  }
}
