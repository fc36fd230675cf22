package org.onsager.algorithms.evaluation;

import java.util.function.IntToDoubleFunction;
import org.onsager.algorithms.fit.Samples;
import org.onsager.core.linear.Vectors;

/**
 * A batch of rows from the highest score down, with each column in the narrowest type that holds it
 * exactly. One that is constant takes no room.
 */
final class SortedRows {
  /** Hears of a row. */
  interface Visitor {
    void visit(SortedRows rows, int row);
  }

  final double[] scores;
  final IntToDoubleFunction weights;
  final IntToDoubleFunction observed;
  final IntToDoubleFunction offsets;
  private final IntToDoubleFunction counts;
  private final IntToDoubleFunction groups;
  private double bytes;

  /** The rows give the weights, the counts and the offsets. */
  SortedRows(double[] unsorted, double[] observations, Samples rows, int[] groupOf) {
    int[] order = Vectors.order(Vectors.of(unsorted.length, i -> 0.0 - unsorted[i]));
    this.scores = Vectors.select(unsorted, order);
    this.bytes = (double) Double.BYTES * order.length;
    this.weights = packed(Vectors.select(rows.weights(), order));
    this.observed = packed(Vectors.select(observations, order));
    this.offsets = packed(Vectors.select(rows.offsets(), order));
    this.counts = packed(Vectors.select(rows.counts(), order));
    this.groups = packed(Vectors.of(order.length, k -> groupOf[order[k]]));
  }

  private IntToDoubleFunction packed(double[] values) {
    double first = values[0];
    boolean constant = true;
    byte[] small = new byte[values.length];
    boolean exact = true;
    for (int k = 0; k < small.length; k++) {
      small[k] = (byte) values[k];
      exact &= small[k] == values[k];
      constant &= values[k] == first;
    }
    bytes += constant ? 0 : (exact ? 1.0 : Double.BYTES) * values.length;
    return constant ? k -> first : exact ? k -> small[k] : k -> values[k];
  }

  double bytes() {
    return bytes;
  }

  /** Gives a mean some value of a row, under that row's weight, count and group. */
  void addTo(RunningMean mean, int row, double value) {
    mean.add(
        value,
        weights.applyAsDouble(row),
        counts.applyAsDouble(row),
        (int) groups.applyAsDouble(row));
  }
}
