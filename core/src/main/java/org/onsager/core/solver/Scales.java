package org.onsager.core.solver;

import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.onsager.core.function.Loss;
import org.onsager.core.linear.Vectors;
import org.onsager.core.plugin.Range;

/**
 * The natural units of a problem, so that nothing depends on those of the data.
 *
 * @param prediction a typical distance between the predictions that two rows would like
 * @param slope a typical |g′| at that distance from a row's best prediction
 * @param centre the median of the predictions that the rows would like, less their offsets
 */
public record Scales(double prediction, double slope, double centre) {
  /** Units need no precision, so they come from a sample of the rows. */
  private static final int SAMPLE = 512;

  private static final double ROUNDING = 1e-15;

  /** Keeps a diverging iterate from passing its own size off as rounding. */
  private static final double MAX_CANCELLATION = 1e6;

  /** Measures the units on the labels, or on a fixed sample of them if there are many. */
  public static Scales of(Loss loss, double[] allLabels, double[] offsets) {
    int[] rows =
        allLabels.length <= SAMPLE
            ? IntStream.range(0, allLabels.length).toArray()
            : new SplittableRandom(0).ints(SAMPLE, 0, allLabels.length).toArray();
    double[] labels = Vectors.select(allLabels, rows);
    double[] best = Vectors.of(rows.length, k -> finite(loss.bestPrediction(labels[k])));
    double[] wanted = Vectors.plus(best, -1, Vectors.select(offsets, rows));
    // Medians, because the users of robust losses have outliers.
    double centre = median(Arrays.stream(wanted), 0);
    double resolution = 1e-10 * Math.abs(centre);
    double spread =
        median(
            Arrays.stream(wanted)
                .map(value -> Math.abs(value - centre))
                .filter(distance -> distance > resolution),
            centre == 0 ? 1 : Math.abs(centre));
    DoubleStream slopes =
        IntStream.range(0, rows.length)
            .mapToDouble(
                k ->
                    (Math.max(
                                loss.value(best[k] - spread, labels[k]),
                                loss.value(best[k] + spread, labels[k]))
                            - loss.value(best[k], labels[k]))
                        / spread);
    return new Scales(spread, median(slopes.filter(Range.POSITIVE::contains), 1), centre);
  }

  /**
   * The part of the slopes' norm that rounding alone could account for.
   *
   * @param terms the typical sum of the sizes of the terms of a prediction
   */
  public double slopeNoise(double terms, double dualNorm, double curvatureNorm) {
    return ROUNDING * dualNorm + predictionNoise(terms) * curvatureNorm;
  }

  /** The rounding error to expect in a prediction whose terms have these sizes in sum. */
  double predictionNoise(double terms) {
    return ROUNDING
        * Math.min(terms + prediction, 10 * Math.abs(centre) + MAX_CANCELLATION * prediction);
  }

  /** A typical g″. */
  public double curvature() {
    return slope / prediction;
  }

  /** A row that is never satisfied counts as wanting one unit in its direction. */
  private static double finite(double best) {
    return Double.isInfinite(best) ? Math.signum(best) : best;
  }

  private static double median(DoubleStream values, double ifEmpty) {
    double[] sorted = values.sorted().toArray();
    return sorted.length == 0 ? ifEmpty : sorted[sorted.length / 2];
  }
}
