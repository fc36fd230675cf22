package org.onsager.losses;

import java.util.function.DoubleUnaryOperator;
import org.onsager.core.function.Loss;
import org.onsager.core.function.Nuisance;
import org.onsager.core.linear.Vectors;

/** The θ of {@link NegativeBinomial} with the greatest likelihood, at given means. */
final class LikeliestSize implements Nuisance {
  /** A θ of so many times the largest mean adds less than a ten-thousandth to any variance. */
  private static final double POISSON_RATIO = 1e4;

  private static final double MIN_SIZE = 1e-12;

  /** Of log θ. */
  private static final double TOLERANCE = 1e-10;

  /** From here the asymptotic series of ψ has thirteen digits. */
  private static final double SERIES_FROM = 12;

  @Override
  public Loss at(double value) {
    return value > NegativeBinomial.MAX_SIZE ? new Poisson() : new NegativeBinomial(value);
  }

  /** Climbs by factors of e² until the likelihood falls, so it finds the first maximum. */
  @Override
  public double estimate(double[] predictions, double[] labels, double[] weights) {
    double[] means = Vectors.of(labels.length, i -> weights[i] > 0 ? Math.exp(predictions[i]) : 0);
    DoubleUnaryOperator score = log -> score(Math.exp(log), means, labels, weights);
    double most =
        Math.log(
            Math.min(
                NegativeBinomial.MAX_SIZE, POISSON_RATIO * Math.max(1, Vectors.largest(means))));
    boolean rises = score.applyAsDouble(0) > 0;
    double near = 0;
    while (rises ? near < most : near > Math.log(MIN_SIZE)) {
      double far = rises ? Math.min(most, near + 2) : near - 2;
      if ((score.applyAsDouble(far) > 0) != rises) {
        return Math.exp(root(score, near, far));
      }
      near = far;
    }
    return rises ? Double.POSITIVE_INFINITY : 0;
  }

  /** The Illinois form of false position, between points at which the signs differ. */
  private static double root(DoubleUnaryOperator function, double from, double to) {
    double kept = from;
    double last = to;
    double atKept = function.applyAsDouble(kept);
    double atLast = function.applyAsDouble(last);
    while (Math.abs(last - kept) > TOLERANCE && atLast != 0) {
      double next = last - (last - kept) * atLast / (atLast - atKept);
      double atNext = function.applyAsDouble(next);
      if ((atNext > 0) == (atLast > 0)) {
        atKept /= 2;
      } else {
        kept = last;
        atKept = atLast;
      }
      last = next;
      atLast = atNext;
    }
    return last;
  }

  /**
   * The log-likelihood's slope in log θ: θ·Σ w·(ψ(y + θ) − ψ(θ) − log(1 + μ/θ) − d), where d = (y −
   * μ)/(μ + θ). For a large θ those terms cancel, so the logarithms in ψ are gathered as log(1 +
   * d).
   */
  private static double score(double size, double[] means, double[] labels, double[] weights) {
    double atSize = digammaLessLog(size);
    double sum = 0;
    for (int i = 0; i < labels.length; i++) {
      double gap = (labels[i] - means[i]) / (means[i] + size);
      double log = gap > -0.5 ? Math.log1p(gap) : Math.log((labels[i] + size) / (means[i] + size));
      sum += weights[i] * ((digammaLessLog(labels[i] + size) - atSize) + (log - gap));
    }
    return size * sum;
  }

  /** ψ(x) − log x, of which a difference from a library's ψ would have too few digits. */
  private static double digammaLessLog(double x) {
    double shifted = x;
    double sum = 0;
    for (; shifted < SERIES_FROM; shifted++) {
      sum -= 1 / shifted;
    }
    double s = 1 / (shifted * shifted);
    double series = s * (1.0 / 12 - s * (1.0 / 120 - s * (1.0 / 252 - s * (1.0 / 240 - s / 132))));
    return sum + Math.log(shifted / x) - 0.5 / shifted - series;
  }
}
