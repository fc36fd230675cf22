package org.onsager.core.survival;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.onsager.core.function.Responses;

/**
 * Survival rows by stratum and from the latest time to the earliest, so that each risk set is a
 * running sum.
 *
 * @param order the rows, so sorted
 * @param ties each run of rows with one stratum and one time, in that order
 */
public record RiskSets(int[] order, List<Tie> ties) {
  /**
   * The rows at places {@code from} up to {@code to} of the order.
   *
   * @param opens whether it is the first of its stratum, where running sums start again
   */
  public record Tie(int from, int to, boolean opens) {}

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
    List<Tie> ties = new ArrayList<>();
    for (int from = 0, to = 0; from < order.length; from = to) {
      int first = order[from];
      while (to < order.length
          && times[order[to]] == times[first]
          && strata[order[to]] == strata[first]) {
        to++;
      }
      ties.add(new Tie(from, to, from == 0 || strata[order[from - 1]] != strata[first]));
    }
    return new RiskSets(order, List.copyOf(ties));
  }
}
