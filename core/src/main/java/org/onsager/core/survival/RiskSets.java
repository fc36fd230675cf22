package org.onsager.core.survival;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.stream.IntStream;
import org.onsager.core.function.Responses;

/**
 * Survival rows by stratum and from the latest time to the earliest, so that each risk set is a
 * running sum. Times that differ by round-off, as differences of decimals do, are one time.
 *
 * @param order the rows, so sorted
 * @param ties each run of rows with one stratum and one time, in that order
 */
public record RiskSets(int[] order, List<Tie> ties) {
  /** Times are tied within this share of their size, which is the tolerance of R's survival. */
  private static final double ROUND_OFF = 1.5e-8;

  /**
   * A time below this share of the median has its round-off from the subtraction of larger ones.
   */
  private static final double NEAR_ZERO = 1e-4;

  private static final int[] NONE = {};

  /**
   * The rows at places {@code from} up to {@code to} of the order.
   *
   * @param opens whether it is the first of its stratum, where running sums start again
   * @param leaving the rows that are at risk at the tie before this in the order, but start too
   *     late for this one
   */
  public record Tie(int from, int to, boolean opens, int[] leaving) {}

  /** Sorts the rows of a survival response. */
  public static RiskSets of(Responses rows) {
    double[] times = rows.columns()[Responses.TIME];
    double[] strata = rows.columns()[Responses.STRATUM];
    int[] order =
        IntStream.range(0, times.length)
            .boxed()
            .sorted(
                Comparator.<Integer>comparingDouble(i -> strata[i])
                    .thenComparingDouble(i -> -times[i]))
            .mapToInt(i -> i)
            .toArray();
    double least =
        times.length == 0
            ? 0
            : NEAR_ZERO * Arrays.stream(times).sorted().toArray()[times.length / 2];
    double[] starts = rows.hasStarts() ? rows.columns()[Responses.START] : new double[0];
    Queue<Integer> atRisk =
        new PriorityQueue<>(Comparator.<Integer>comparingDouble(i -> -starts[i]));
    List<Tie> ties = new ArrayList<>();
    for (int from = 0, to = 0; from < order.length; from = to) {
      int first = order[from];
      while (to < order.length
          && areTied(times[first], times[order[to]], least)
          && strata[order[to]] == strata[first]) {
        to++;
      }
      boolean opens = from == 0 || strata[order[from - 1]] != strata[first];
      if (opens) {
        atRisk.clear();
      }
      List<Integer> leaving = new ArrayList<>();
      while (!atRisk.isEmpty()
          && (starts[atRisk.element()] >= times[first]
              || areTied(times[first], starts[atRisk.element()], least))) {
        leaving.add(atRisk.remove());
      }
      for (int place = from; place < to && rows.hasStarts(); place++) {
        atRisk.add(order[place]);
      }
      ties.add(
          new Tie(
              from,
              to,
              opens,
              leaving.isEmpty() ? NONE : leaving.stream().mapToInt(i -> i).toArray()));
    }
    return new RiskSets(order, List.copyOf(ties));
  }

  /** Whole numbers, such as seconds since 1970, are exact however close they are. */
  private static boolean areTied(double later, double earlier, double least) {
    return (later % 1 == 0 && earlier % 1 == 0)
        ? later == earlier
        : later - earlier <= ROUND_OFF * Math.max(Math.abs(later), least);
  }
}
