package org.onsager.scorer.model;

/**
 * The ends μ + q·√(V(μ)/w) of prediction intervals at one level, where q comes from the {@link
 * ResidualQuantiles} and w is the row's weight or 1. A weight that is not positive is unknown. The
 * ends are moved into the labels' domain.
 */
public record IntervalEnds(double level, Training.Residuals residuals, Family family) {
  /** So that no deviation is 0. */
  public static final double MIN_VARIANCE = 1e-200;

  public ResidualQuantiles table(int output, double weight) {
    return (narrows(weight) ? residuals.weighted() : residuals.plain()).get(output);
  }

  public double low(int output, double link, double mean, double weight) {
    return end(table(output, weight).low(link, level), mean, weight);
  }

  public double high(int output, double link, double mean, double weight) {
    return end(table(output, weight).high(link, level), mean, weight);
  }

  private boolean narrows(double weight) {
    return weight > 0 && !residuals.weighted().isEmpty();
  }

  private double end(double quantile, double mean, double weight) {
    double scale = family.deviation(mean) / (narrows(weight) ? Math.sqrt(weight) : 1);
    return Math.min(
        family.labels().greatest(), Math.max(family.labels().least(), mean + scale * quantile));
  }
}
