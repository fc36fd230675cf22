package org.onsager.algorithms.evaluation;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.function.BiFunction;
import java.util.function.DoubleUnaryOperator;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.onsager.core.linear.Vectors;

/**
 * Weighted rows from the highest score down, with equal scores merged. Each batch is sorted and
 * packed as it comes, into 10 bytes for a score of classes and 17 for one of quantities, or up to 7
 * more with weights.
 */
public final class Ranking {
  /** Makes something of a tenth of the rows. */
  public interface Tenth<T> {
    /** From its mean prediction, its mean observation, and that over the mean of all rows. */
    T of(OptionalDouble predicted, double observed, OptionalDouble lift);
  }

  private static final int PARTS = 10;

  /** The ROC curve keeps a point whenever it has moved this far, along both axes together. */
  private static final double ROC_STEP = 0.005;

  /** A batch's levels, which are its distinct scores negated, and the sums of their rows. */
  private record Run(double[] levels, IntToDoubleFunction weights, IntToDoubleFunction observed) {}

  private final Optional<DoubleUnaryOperator> prediction;
  private final List<Run> runs = new ArrayList<>();
  private double total;

  /** The weighted sums of the observations, and of their gaps to 1. */
  private double positives;

  private double negatives;
  private double bytes;

  /** The prediction takes a score to the scale of the observations. */
  Ranking(Optional<DoubleUnaryOperator> prediction) {
    this.prediction = prediction;
  }

  /** Takes more rows. */
  void add(double[] scores, double[] rowWeights, double[] observations) {
    double[] levels = Vectors.of(scores.length, i -> -scores[i] + 0.0);
    Arrays.sort(levels);
    int size = 0;
    for (int i = 0; i < levels.length; i++) {
      if (size == 0 || levels[i] != levels[size - 1]) {
        levels[size++] = levels[i];
      }
    }
    double[] weights = new double[size];
    double[] observed = new double[size];
    for (int i = 0; i < scores.length; i++) {
      int level = Arrays.binarySearch(levels, 0, size, -scores[i] + 0.0);
      weights[level] += rowWeights[i];
      observed[level] += rowWeights[i] * observations[i];
    }
    total += Vectors.sum(weights);
    positives += Vectors.sum(observed);
    negatives += Vectors.sum(Vectors.plus(weights, -1, observed));
    bytes += (double) Double.BYTES * size;
    runs.add(new Run(Arrays.copyOf(levels, size), packed(weights), packed(observed)));
  }

  /** In the narrowest type that holds them all exactly. */
  private IntToDoubleFunction packed(double[] values) {
    if (Arrays.stream(values).allMatch(value -> value == (byte) value)) {
      byte[] small = new byte[values.length];
      for (int k = 0; k < small.length; k++) {
        small[k] = (byte) values[k];
      }
      bytes += small.length;
      return k -> small[k];
    }
    bytes += (double) Double.BYTES * values.length;
    return k -> values[k];
  }

  /** What it holds of the rows. */
  double bytes() {
    return bytes;
  }

  /** Merges the runs, and stands at one score at a time. */
  private final class Descent {
    private final int[] places = new int[runs.size()];
    private final double[] heads = Vectors.of(runs.size(), run -> runs.get(run).levels()[0]);
    private final Queue<Integer> queue =
        new PriorityQueue<>((a, b) -> Double.compare(heads[a], heads[b]));
    double score;
    double weight;
    double observed;

    Descent() {
      IntStream.range(0, runs.size()).forEach(queue::add);
    }

    /** False after the lowest score. */
    boolean next() {
      if (queue.isEmpty()) {
        return false;
      }
      score = -heads[queue.element()];
      weight = 0;
      observed = 0;
      do {
        Integer index = queue.remove();
        Run run = runs.get(index);
        weight += run.weights().applyAsDouble(places[index]);
        observed += run.observed().applyAsDouble(places[index]);
        if (++places[index] < run.levels().length) {
          heads[index] = run.levels()[places[index]];
          queue.add(index);
        }
      } while (!queue.isEmpty() && heads[queue.element()] == -score);
      return true;
    }
  }

  /** The rows in ten parts of equal weight. */
  public <T> List<T> tenths(Tenth<T> tenth) {

    double[] masses = new double[PARTS];
    double[] seen = new double[PARTS];
    double[] expected = new double[PARTS];
    double before = 0;
    for (Descent at = new Descent(); at.next(); ) {
      double predicted = prediction.isPresent() ? prediction.get().applyAsDouble(at.score) : 0;
      double from = before / total * PARTS;
      before += at.weight;
      double to = before / total * PARTS;
      for (int part = (int) from; part < Math.min(to, PARTS); part++) {
        double overlap = Math.min(to, part + 1) - Math.max(from, part);
        masses[part] += overlap;
        seen[part] += overlap * (at.observed / at.weight);
        expected[part] += overlap * predicted;
      }
    }
    double mean = positives / total;
    return IntStream.range(0, PARTS)
        .mapToObj(
            k ->
                tenth.of(
                    prediction.isPresent()
                        ? OptionalDouble.of(expected[k] / masses[k])
                        : OptionalDouble.empty(),
                    seen[k] / masses[k],
                    mean > 0
                        ? OptionalDouble.of(seen[k] / masses[k] / mean)
                        : OptionalDouble.empty()))
        .toList();
  }

  /** False and true positive rates, for observations of 0 and 1; empty unless both occur. */
  public <T> List<T> roc(BiFunction<Double, Double, T> point) {

    if (positives == 0 || negatives == 0) {
      return List.of();
    }
    List<T> points = new ArrayList<>(List.of(point.apply(0.0, 0.0)));
    double x = 0;
    double y = 0;
    double kept = 0;
    for (Descent at = new Descent(); at.next(); ) {
      double across = (at.weight - at.observed) / negatives;
      double up = at.observed / positives;
      if (x + y > 0 && x + y + (across + up) - kept > ROC_STEP) {
        points.add(point.apply(Math.min(x, 1), Math.min(y, 1)));
        kept = x + y;
      }
      x += across;
      y += up;
    }
    points.add(point.apply(1.0, 1.0));
    return points;
  }

  /** The area under the whole ROC curve, with ties as half; empty unless 0 and 1 both occur. */
  OptionalDouble auc() {
    if (positives == 0 || negatives == 0) {
      return OptionalDouble.empty();
    }
    double above = 0;
    double area = 0;
    for (Descent at = new Descent(); at.next(); ) {
      area += (at.weight - at.observed) * ((above + at.observed / 2) / positives);
      above += at.observed;
    }
    area /= negatives;
    // Rounding must not hide a ranking that is perfect, or no better than chance.
    double round = Math.rint(2 * area) / 2;
    return OptionalDouble.of(Math.abs(area - round) < 1e-12 ? round : area);
  }
}
