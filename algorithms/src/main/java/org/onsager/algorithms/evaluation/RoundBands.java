package org.onsager.algorithms.evaluation;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Cuts numbers into bands of about equal mass, at edges with as few digits as can be. */
public final class RoundBands {
  /** An edge may miss its quantile by this share of a band. */
  private static final double SLACK = 0.25;

  private RoundBands() {}

  /**
   * The values from which each band but the first starts. One that fills a band by itself gets its
   * own.
   *
   * @param values ascending, and all different
   */
  public static double[] edges(double[] values, double[] masses, int bands) {
    double[] reached = masses.clone();
    Arrays.parallelPrefix(reached, Double::sum);
    List<Double> edges = new ArrayList<>();
    int last = 0;
    for (int k = 1; k < bands && values.length > 1; k++) {
      int low = place(reached, (k - SLACK) / bands);
      int high = place(reached, (k + SLACK) / bands);
      for (int[] gap :
          low < high ? new int[][] {{low, high}} : new int[][] {{low - 1, low}, {low, low + 1}}) {
        int from = Math.max(gap[0], last);
        if (from < gap[1] && gap[1] < values.length) {
          double edge = roundest(values[from], values[gap[1]]);
          edges.add(edge);
          int found = Arrays.binarySearch(values, edge);
          last = found < 0 ? -found - 1 : found;
        }
      }
    }
    return edges.stream().mapToDouble(edge -> edge).toArray();
  }

  /** The band of a value, from 0. */
  public static int of(double[] edges, double value) {
    int found = Arrays.binarySearch(edges, value + 0.0);
    return found < 0 ? -found - 1 : found + 1;
  }

  private static int place(double[] reached, double share) {
    return Math.min(reached.length - 1, of(reached, share * reached[reached.length - 1]));
  }

  /**
   * The least of the numbers with fewest digits that lie above one end, and not above the other.
   */
  private static double roundest(double low, double high) {
    if (low < 0 && high >= 0) {
      return 0;
    }
    BigDecimal from = BigDecimal.valueOf(low);
    for (int scale = -(int) Math.ceil(Math.log10(Math.max(-low, high))); ; scale++) {
      BigDecimal floor = from.setScale(scale, RoundingMode.FLOOR);
      double edge = floor.add(floor.ulp()).doubleValue();
      if (edge <= high) {
        return edge > low ? edge : high;
      }
    }
  }
}
