package org.onsager.algorithms.risk;

import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.onsager.core.linear.Vectors;
import org.onsager.core.validation.Influence;

/**
 * Left-out predictions, made fit to be ranked together. Leaving out a positive row lowers the whole
 * model, so pooled as they are they put every positive below the negatives that it ties with.
 */
public final class LeftOutRanks {
  private LeftOutRanks() {}

  /**
   * Takes out the shift that all rows share, which is the part wᵢ/Σ w·g″ of a row's reach, and
   * keeps the fit's ties.
   */
  public static double[] of(
      Influence influence, double[] leftOut, double[] weights, double[] counts, boolean intercept) {
    double[] links = influence.links();
    double curvature = Vectors.sum(Vectors.product(weights, influence.curvatures()));
    double grain = 1e-12 * Vectors.largest(links) + Double.MIN_NORMAL;
    Map<Long, double[]> ties = new HashMap<>();
    for (int i = 0; i < links.length; i++) {
      double reach = influence.reaches()[i];
      double shared =
          intercept && reach > 0 ? Math.min(1, weights[i] / (counts[i] * curvature * reach)) : 0;
      double[] sums = ties.computeIfAbsent(Math.round(links[i] / grain), key -> new double[2]);
      sums[0] += weights[i] * (leftOut[i] - shared * (leftOut[i] - links[i]));
      sums[1] += weights[i];
    }
    return Vectors.of(
        links.length,
        i -> {
          double[] sums = Objects.requireNonNull(ties.get(Math.round(links[i] / grain)));
          return sums[0] / sums[1];
        });
  }
}
