package org.onsager.app.report;

import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.onsager.core.linear.Vectors;

/**
 * Lays a range of numbers out from 0 to 1: evenly, or by asinh((x − centre)/softness), which is
 * even near the centre and logarithmic far from it.
 *
 * @param softness infinite for an even layout
 */
record Stretch(double low, double high, double centre, double softness) {
  /** An even axis is kept unless some point would lie this far from the place of its rank. */
  private static final double CROWDED = 0.4;

  /** An uneven one need not bring it nearer than this. */
  private static final double SPREAD = 0.2;

  /** A layout that spreads these ascending points, of which there are two or more. */
  static Stretch of(double[] points) {
    double low = points[0];
    double high = points[points.length - 1];
    Stretch even = new Stretch(low, high, low, Double.POSITIVE_INFINITY);
    if (even.crowding(points) < CROWDED) {
      return even;
    }
    List<Stretch> bent =
        IntStream.rangeClosed(1, 36)
            .mapToObj(
                k ->
                    DoubleStream.of(low, points[points.length / 2], high)
                        .mapToObj(
                            centre -> new Stretch(low, high, centre, Math.scalb(high - low, -k))))
            .flatMap(each -> each)
            .toList();
    // Of those that do well enough, the first bends least.
    return Collections.min(
        bent, Comparator.comparingDouble(each -> Math.max(SPREAD, each.crowding(points))));
  }

  private double crowding(double[] points) {
    return Vectors.largest(
        Vectors.of(points.length, k -> Math.abs(place(points[k]) - k / (points.length - 1.0))));
  }

  boolean isEven() {
    return Double.isInfinite(softness);
  }

  double place(double x) {
    return (bent(x) - bent(low)) / (bent(high) - bent(low));
  }

  private double bent(double x) {
    double size = Math.abs(x - centre) / softness;
    return isEven() ? x - low : Math.copySign(Math.log(size + Math.hypot(size, 1)), x - centre);
  }

  /** The inverse of {@link #place}. */
  double value(double place) {
    double bent = bent(low) + place * (bent(high) - bent(low));
    return centre + (isEven() ? bent : softness * Math.sinh(bent));
  }
}
