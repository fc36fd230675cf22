package org.onsager.app.score;

import java.util.List;
import java.util.function.DoubleUnaryOperator;

/**
 * The ends μ + q·√(V(μ)/w) of prediction intervals at one level, where q comes from the {@link
 * ResidualQuantiles} and w is the row's weight or 1. A weight that is not positive is unknown.
 *
 * @param weighted by output, for rows of a known weight; none if the weight says nothing
 * @param least the ends are moved into the labels' domain, from this to the greatest
 */
public record IntervalEnds(
    double level,
    List<ResidualQuantiles> plain,
    List<ResidualQuantiles> weighted,
    DoubleUnaryOperator variance,
    double least,
    double greatest) {
  /** So that no deviation is 0. */
  public static final double MIN_VARIANCE = 1e-200;

  public static double deviation(double variance) {
    return Math.sqrt(Math.max(variance, MIN_VARIANCE));
  }

  public ResidualQuantiles table(int output, double weight) {
    return (narrows(weight) ? weighted : plain).get(output);
  }

  public double low(int output, double link, double mean, double weight) {
    return end(table(output, weight).low(link, level), mean, weight);
  }

  public double high(int output, double link, double mean, double weight) {
    return end(table(output, weight).high(link, level), mean, weight);
  }

  private boolean narrows(double weight) {
    return weight > 0 && !weighted.isEmpty();
  }

  private double end(double quantile, double mean, double weight) {
    double scale =
        deviation(variance.applyAsDouble(mean)) / (narrows(weight) ? Math.sqrt(weight) : 1);
    return Math.min(greatest, Math.max(least, mean + scale * quantile));
  }
}
