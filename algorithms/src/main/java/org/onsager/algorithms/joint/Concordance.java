package org.onsager.algorithms.joint;

import java.util.Arrays;
import java.util.List;
import java.util.function.IntConsumer;
import org.onsager.core.InvalidInputException;
import org.onsager.core.function.Responses;
import org.onsager.core.linear.Vectors;
import org.onsager.core.survival.RiskSets;

/**
 * Harrell's concordance. Two rows of a stratum are comparable if one has an event that the other
 * outlives; a row that is censored at that very time outlives it. Equal links count half.
 */
final class Concordance {
  private static final double ROUNDING = 1e-15;

  private final Responses rows;
  private final RiskSets sets;
  private final double[] events;

  Concordance(Responses rows) {
    this.rows = rows;
    this.sets = RiskSets.of(rows);
    this.events = rows.columns()[Responses.EVENT];
  }

  /** Terms whose mean is the concordance, and whose spread is each row's influence on it. */
  double[] terms(double[] links) {
    double[] agreeing = new double[links.length];
    double[] comparable = new double[links.length];
    List<RiskSets.Tie> ties = sets.ties();
    for (int from = 0, to = 1; from < ties.size(); from = to++) {
      while (to < ties.size() && !ties.get(to).opens()) {
        to++;
      }
      pair(ties.subList(from, to), links, agreeing, comparable);
    }
    // Each pair has been counted from both ends.
    double pairs = Vectors.sum(Vectors.product(rows.weights(), comparable)) / 2;
    // Rows that come and leave again may leave rounding behind.
    if (pairs <= ROUNDING * Math.pow(Vectors.sum(rows.weights()), 2)) {
      throw new InvalidInputException(
          "The metric 'concordance' needs an event that another row outlives.");
    }
    double share = Vectors.sum(Vectors.product(rows.weights(), agreeing)) / 2 / pairs;
    return Vectors.of(links.length, i -> share + (agreeing[i] - share * comparable[i]) / pairs);
  }

  /** Sums, for each row of one stratum, the weight of those it is paired with. */
  private void pair(
      List<RiskSets.Tie> ties, double[] links, double[] agreeing, double[] comparable) {
    int[] order = sets.order();
    double[] levels =
        Arrays.stream(order, ties.get(0).from(), ties.get(ties.size() - 1).to())
            .mapToDouble(i -> links[i] + 0.0)
            .sorted()
            .distinct()
            .toArray();
    Ranks later = new Ranks(levels);
    for (RiskSets.Tie tie : ties) {
      Arrays.stream(tie.leaving()).forEach(i -> later.add(links[i], -rows.weights()[i]));
      each(tie, 0, i -> later.add(links[i], rows.weights()[i]));
      each(
          tie,
          1,
          i -> {
            agreeing[i] += later.below(links[i]);
            comparable[i] += later.total;
          });
      each(tie, 1, i -> later.add(links[i], rows.weights()[i]));
    }
    Ranks earlier = new Ranks(levels);
    for (int index = ties.size() - 1; index >= 0; index--) {
      IntConsumer outlives =
          i -> {
            agreeing[i] += earlier.total - earlier.below(links[i]);
            comparable[i] += earlier.total;
          };
      each(ties.get(index), 1, outlives);
      each(ties.get(index), 1, i -> earlier.add(links[i], rows.weights()[i]));
      each(ties.get(index), 0, outlives);
      // A row outlives only the events after its start.
      for (int i : ties.get(index).leaving()) {
        agreeing[i] -= earlier.total - earlier.below(links[i]);
        comparable[i] -= earlier.total;
      }
    }
  }

  private void each(RiskSets.Tie tie, int event, IntConsumer action) {
    for (int place = tie.from(); place < tie.to(); place++) {
      if (events[sets.order()[place]] == event) {
        action.accept(sets.order()[place]);
      }
    }
  }

  /** Weights by the rank of their link, in a Fenwick tree. */
  private static final class Ranks {
    private final double[] levels;
    private final double[] tree;
    private double total;

    Ranks(double[] levels) {
      this.levels = levels;
      this.tree = new double[levels.length + 1];
    }

    void add(double link, double weight) {
      total += weight;
      for (int node = Arrays.binarySearch(levels, link + 0.0) + 1;
          node < tree.length;
          node += node & -node) {
        tree[node] += weight;
      }
    }

    /** The weight below a link, and half of that at it. */
    double below(double link) {
      int rank = Arrays.binarySearch(levels, link + 0.0);
      return (first(rank) + first(rank + 1)) / 2;
    }

    private double first(int count) {
      double sum = 0;
      for (int node = count; node > 0; node -= node & -node) {
        sum += tree[node];
      }
      return sum;
    }
  }
}
