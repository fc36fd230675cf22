package org.onsager.algorithms.inference;

import org.apache.commons.numbers.gamma.Erfc;
import org.apache.commons.numbers.gamma.InverseErfc;
import org.apache.commons.numbers.gamma.RegularizedBeta;
import org.onsager.core.linear.Vectors;

/**
 * An estimate whose error, over its standard error, has Student's distribution.
 *
 * @param freedom the degrees of freedom; infinite for the normal distribution
 * @param scaleError a further standard error, as a share of the true value. It vanishes at 0, so it
 *     widens the interval and leaves the p-value alone.
 */
public record Wald(double estimate, double standardError, double freedom, double scaleError) {
  /** An estimate whose error does not grow with it. */
  public Wald(double estimate, double standardError, double freedom) {
    this(estimate, standardError, freedom, 0);
  }

  /** The end of an interval at this quantile, which is negative for the lower one. */
  public double end(double quantile) {
    double plain = estimate + quantile * standardError;
    // At an extreme level this keeps the end on the side of 0 that the p-value says.
    double share = Math.min(scaleError, 1 / Math.abs(quantile));
    return estimate + quantile * Math.hypot(standardError, share * plain);
  }

  /** The two-sided p-value for a true value of 0. */
  public double p() {
    return estimate == 0 ? 1 : tail(Math.abs(estimate) / standardError, freedom);
  }

  private static double tail(double statistic, double freedom) {
    return freedom == Double.POSITIVE_INFINITY
        ? Erfc.value(statistic / Math.sqrt(2))
        : RegularizedBeta.value(freedom / (freedom + statistic * statistic), freedom / 2, 0.5);
  }

  /** How many standard errors an interval of this level reaches to each side. */
  public static double quantile(double level, double freedom) {
    double low = Math.sqrt(2) * InverseErfc.value(1 - level);
    if (freedom == Double.POSITIVE_INFINITY) {
      return low;
    }
    double high = 2 * low;
    while (high > 0 && tail(high, freedom) > 1 - level) {
      high *= 2;
    }
    while (high - low > 1e-13 * high) {
      double middle = (low + high) / 2;
      if (tail(middle, freedom) > 1 - level) {
        low = middle;
      } else {
        high = middle;
      }
    }
    return high;
  }

  /** Benjamini and Hochberg's: the least false-discovery rate at which each is a discovery. */
  public static double[] adjusted(double[] p) {
    int[] order = Vectors.order(p);
    double[] adjusted = new double[p.length];
    double least = 1;
    for (int rank = p.length; rank >= 1; rank--) {
      least = Math.min(least, p[order[rank - 1]] * ((double) p.length / rank));
      adjusted[order[rank - 1]] = least;
    }
    return adjusted;
  }
}
