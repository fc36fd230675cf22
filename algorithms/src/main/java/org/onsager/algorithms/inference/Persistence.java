package org.onsager.algorithms.inference;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.onsager.core.linear.Cholesky;
import org.onsager.core.linear.LinearAlgebra;
import org.onsager.core.linear.Vectors;

/**
 * Noise that outlasts a stretch of time. No sandwich can measure it: a slow input takes up the slow
 * noise, which the residuals then lack. So the stretches' noise is given the covariance
 *
 * <pre>Σ = σ²(I + r·K)</pre>
 *
 * where K is that of a level that decays at some rate, down to that of a random walk. With the hat
 * matrix P, the residuals have the covariance σ²((I − P) + r(I − P)K(I − P)), and their likelihood
 * weighs each r and rate. The variance of a score tᵀε is the weighted geometric mean of tᵀΣt, and
 * the doubt about it costs degrees of freedom.
 */
final class Persistence {
  /** The level lasts from half a stretch to 2⁷ stretches, which is four times the whole span. */
  private static final int LONGEST = 7;

  /** r runs from 4⁻³ to 4³. */
  private static final int RATIOS = 3;

  /** The prior probability that there is no such level. */
  private static final double WHITE = 0.5;

  /** Of the noise that an exact fit would take up, this share is left, as a shrunken fit does. */
  private static final double SLACK = 0.1;

  /** One r and rate: Σ/σ², the likeliest σ², and the logarithm of the posterior weight. */
  private record Candidate(double[][] covariance, double scale, double logWeight) {}

  private final LinearAlgebra algebra;
  private final double[] roots;
  private final double[] residuals;
  private final double[][] hat;
  private final double freedom;
  private final List<Candidate> candidates = new ArrayList<>();

  /**
   * Weighs the candidates.
   *
   * @param curvatures by stretch, the sum of D, over whose root the noise has the covariance Σ
   * @param slopes by stretch, the sum of the weighted g′
   */
  Persistence(double[][] hat, double[] curvatures, double[] slopes, LinearAlgebra algebra) {
    int count = slopes.length;
    this.algebra = algebra;
    this.hat = hat;
    this.roots = Vectors.of(count, g -> Math.sqrt(curvatures[g]));
    this.residuals = scaled(slopes);
    this.freedom = count - Vectors.sum(Vectors.of(count, g -> hat[g][g]));
    weigh(new double[count][count], new double[count][count], 0, WHITE);
    for (int power = -1; power <= LONGEST; power++) {
      double[][] level = level(Math.scalb(1.0, -power), Vectors.mean(curvatures));
      double[][] seen = residualsOf(residualsOf(level));
      for (int ratio = -RATIOS; ratio <= RATIOS; ratio++) {
        weigh(level, seen, Math.pow(4, ratio), (1 - WHITE) / (LONGEST + 2) / (2 * RATIOS + 1));
      }
    }
  }

  private double[] scaled(double[] sums) {
    return Vectors.of(sums.length, g -> roots[g] > 0 ? sums[g] / roots[g] : 0);
  }

  /** K for the stretches' means of a level with this rate of decay, whose steps have variance 1. */
  private double[][] level(double rate, double meanCurvature) {
    double same = 2 * (rate + Math.expm1(-rate));
    double next = Math.expm1(-rate) * Math.expm1(-rate);
    double unit = 2 * (same - next) * meanCurvature;
    double[][] level = new double[roots.length][roots.length];
    for (int g = 0; g < roots.length; g++) {
      for (int h = 0; h < roots.length; h++) {
        double covariance = g == h ? same : next * Math.exp(-rate * (Math.abs(g - h) - 1));
        level[g][h] = roots[g] * roots[h] * covariance / unit;
      }
    }
    return level;
  }

  /** (I − P)Mᵀ. */
  private double[][] residualsOf(double[][] matrix) {
    return Vectors.table(
        hat.length,
        g -> Vectors.of(hat.length, h -> matrix[h][g] - algebra.dot(hat[g], matrix[h])));
  }

  private void weigh(double[][] level, double[][] seen, double ratio, double prior) {
    int count = hat.length;
    double[][] covariance = new double[count][];
    double[][] ofResiduals = new double[count][];
    for (int g = 0; g < count; g++) {
      double[] unit = Vectors.unit(count, g);
      covariance[g] = Vectors.plus(unit, ratio, level[g]);
      ofResiduals[g] = Vectors.plus(Vectors.plus(unit, SLACK - 1, hat[g]), ratio, seen[g]);
    }
    Cholesky.of(ofResiduals, algebra)
        .ifPresent(
            factor -> {
              double form =
                  Math.max(Double.MIN_NORMAL, algebra.dot(residuals, factor.solve(residuals)));
              double logDeterminant =
                  Vectors.sum(Vectors.of(count, g -> Math.log(factor.pivot(g))));
              candidates.add(
                  new Candidate(
                      covariance,
                      form / freedom,
                      Math.log(prior) - (logDeterminant + (count - 1) * Math.log(form)) / 2));
            });
  }

  /** For t, which is scaled as the residuals are. */
  private Spread spread(double[] totals) {
    double top = candidates.stream().mapToDouble(Candidate::logWeight).max().orElse(0);
    double[] moments = new double[3];
    for (Candidate candidate : candidates) {
      double[] image =
          Vectors.of(totals.length, g -> algebra.dot(candidate.covariance()[g], totals));
      double log =
          Math.log(Math.max(Double.MIN_NORMAL, candidate.scale() * algebra.dot(totals, image)));
      double weight = Math.exp(candidate.logWeight() - top);
      moments[0] += weight;
      moments[1] += weight * log;
      moments[2] += weight * log * log;
    }
    double mean = moments[1] / moments[0];
    double doubt = Math.max(0, moments[2] / moments[0] - mean * mean);
    // The logarithm of a variance on ν degrees of freedom has about the variance 2/ν.
    return Spread.of(Math.exp(mean), Math.max(1, 1 / (1 / freedom + doubt / 2)));
  }

  /**
   * For a score with a part in each output. The parts are correlated as the residuals are.
   *
   * @param totals by output and stretch, the sum of Dw
   * @param main the output whose degrees of freedom stand
   */
  static Spread spread(List<Persistence> outputs, double[][] totals, int main) {
    double[][] scaled = new double[totals.length][];
    Spread[] parts = new Spread[totals.length];
    Arrays.setAll(scaled, k -> outputs.get(k).scaled(totals[k]));
    Arrays.setAll(parts, k -> outputs.get(k).spread(scaled[k]));
    double variance = 0;
    for (int k = 0; k < parts.length; k++) {
      for (int l = 0; l < parts.length; l++) {
        variance +=
            cosine(outputs.get(k).residuals, outputs.get(l).residuals)
                * cosine(scaled[k], scaled[l])
                * Math.sqrt(parts[k].variance())
                * Math.sqrt(parts[l].variance());
      }
    }
    return new Spread(Math.max(0, variance), parts[main].freedom());
  }

  private static double cosine(double[] a, double[] b) {
    double sizes = Vectors.norm(a) * Vectors.norm(b);
    return sizes > 0 ? Vectors.sum(Vectors.product(a, b)) / sizes : 0;
  }
}
