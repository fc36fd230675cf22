package org.onsager.algorithms.evaluation;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.function.BiFunction;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;
import org.onsager.algorithms.fit.Samples;
import org.onsager.core.linear.Vectors;

/**
 * Weighted rows from the highest score down. Each batch is sorted and packed as it comes, into 9
 * bytes for a row of classes and up to 16 for one of quantities, and more with weights or offsets.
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

  private final Optional<DoubleUnaryOperator> prediction;
  private final List<SortedRows> runs = new ArrayList<>();
  private double total;

  /** The weighted sums of the observations, and of their gaps to 1. */
  private double positives;

  private double negatives;

  /** The prediction takes a score to the scale of the observations. */
  Ranking(Optional<DoubleUnaryOperator> prediction) {
    this.prediction = prediction;
  }

  /** Takes more rows. */
  void add(double[] scores, double[] observations, Samples rows, int[] groups) {
    for (int i = 0; i < scores.length; i++) {
      total += rows.weights()[i];
      positives += rows.weights()[i] * observations[i];
      negatives += rows.weights()[i] * (1 - observations[i]);
    }
    runs.add(new SortedRows(scores, observations, rows, groups));
  }

  /** What it holds of the rows. */
  double bytes() {
    return runs.stream().mapToDouble(SortedRows::bytes).sum();
  }

  /** Visits every row, in no order. */
  void forEach(SortedRows.Visitor visitor) {
    for (SortedRows run : runs) {
      for (int row = 0; row < run.scores.length; row++) {
        visitor.visit(run, row);
      }
    }
  }

  /** Merges the runs, and stands at one score at a time. */
  private final class Descent {
    private final int[] starts = new int[runs.size()];
    private final int[] places = new int[runs.size()];
    private final double[] heads = Vectors.of(runs.size(), run -> runs.get(run).scores[0]);
    private final Queue<Integer> queue =
        new PriorityQueue<>((a, b) -> Double.compare(heads[b], heads[a]));
    private final List<Integer> present = new ArrayList<>();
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
      score = heads[queue.element()];
      weight = 0;
      observed = 0;
      present.clear();
      do {
        Integer index = queue.remove();
        SortedRows run = runs.get(index);
        present.add(index);
        starts[index] = places[index];
        do {
          double own = run.weights.applyAsDouble(places[index]);
          weight += own;
          observed += own * run.observed.applyAsDouble(places[index]);
        } while (++places[index] < run.scores.length && run.scores[places[index]] == score);
        if (places[index] < run.scores.length) {
          heads[index] = run.scores[places[index]];
          queue.add(index);
        }
      } while (!queue.isEmpty() && heads[queue.element()] == score);
      return true;
    }

    /** Visits the rows of this score. */
    void forEach(SortedRows.Visitor visitor) {
      for (int index : present) {
        for (int row = starts[index]; row < places[index]; row++) {
          visitor.visit(runs.get(index), row);
        }
      }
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
    return positives == 0 || negatives == 0 ? OptionalDouble.empty() : OptionalDouble.of(area(1));
  }

  /** DeLong's standard error of that. */
  double aucError() {
    return error(1);
  }

  /**
   * Twice the area between the diagonal and the Lorenz curve, which is the share of the observed
   * total in a leading share of the weight. Empty if that total is not positive.
   */
  Optional<Statistic> gini() {
    return positives > 0
        ? Optional.of(new Statistic(2 * area(0) - 1, 2 * error(0)))
        : Optional.empty();
  }

  /**
   * Under the curve of the observed share against that of the weight, from which so much of the
   * observed is taken.
   */
  private double area(double taken) {
    double above = 0;
    double area = 0;
    for (Descent at = new Descent(); at.next(); ) {
      area += (at.weight - taken * at.observed) * ((above + at.observed / 2) / positives);
      above += at.observed;
    }
    area /= taken == 0 ? total : negatives;
    // Rounding must not hide a ranking that is perfect, or no better than chance.
    double round = Math.rint(2 * area) / 2;
    return Math.abs(area - round) < 1e-12 ? round : area;
  }

  /** From each row's influence on that area, along either axis. */
  private double error(double taken) {
    double area = area(taken);
    double across = taken == 0 ? total : negatives;
    RunningMean influences = new RunningMean();
    double up = 0;
    double right = 0;
    for (Descent at = new Descent(); at.next(); ) {
      double width = (at.weight - taken * at.observed) / across;
      double height = up + at.observed / positives / 2;
      double ahead = 1 - right - width / 2;
      at.forEach(
          (rows, row) -> {
            double y = rows.observed.applyAsDouble(row);
            rows.addTo(
                influences,
                row,
                total
                    * (y * (ahead - area) / positives
                        + (1 - taken * y) * (height - area) / across));
          });
      up += at.observed / positives;
      right += width;
    }
    return influences.standardError();
  }
}
