package org.onsager.core.linear;

import java.util.function.UnaryOperator;

/**
 * The map d ↦ AᵀWA d for a sparse A = S + 1bᵀ, which is SᵀWS d + m·bᵀd + b·(mᵀd + bᵀd·Σw) with m =
 * Sᵀw. The rows of √W·S are packed, so that one pass takes each row's product with d and adds that
 * multiple of the row. They are sorted by length, which lets the processor foresee where each ends.
 */
final class SparseGram implements UnaryOperator<double[]> {
  /** Entries that make a task worth handing to another thread. */
  private static final int ENTRIES_PER_TASK = 1 << 15;

  /** Each task has a sum of its own to clear and to add. */
  private static final int ENTRIES_PER_COLUMN_AND_TASK = 8;

  private static final int MAX_TASKS = 8;

  /** The transpose of √W·S. */
  private final SparseColumns packed;

  private final double[] backgrounds;
  private final double[] totals;
  private final double totalWeight;
  private final LinearAlgebra algebra;

  /** Task t takes the packed rows from {@code bounds[t]} up to {@code bounds[t + 1]}. */
  private final int[] bounds;

  SparseGram(SparseColumns stored, double[] backgrounds, double[] weights, LinearAlgebra algebra) {
    this.packed = pack(stored, weights);
    this.backgrounds = backgrounds;
    this.totals = Vectors.of(stored.count(), j -> stored.dot(j, weights));
    this.totalWeight = Vectors.sum(weights);
    this.algebra = algebra;
    long entries = packed.values().length;
    long affordable =
        entries / Math.max(ENTRIES_PER_TASK, (long) ENTRIES_PER_COLUMN_AND_TASK * stored.count());
    int tasks =
        Integer.highestOneBit(
            (int)
                Math.max(entries < 2 * ENTRIES_PER_TASK ? 1 : 2, Math.min(MAX_TASKS, affordable)));
    this.bounds = new int[tasks + 1];
    for (int row = 0, task = 1; task <= tasks; task++) {
      while (row < packed.count() && packed.ends()[row] <= entries * task / tasks) {
        row++;
      }
      bounds[task] = row;
    }
  }

  private static SparseColumns pack(SparseColumns stored, double[] weights) {
    int[] lengths = new int[weights.length];
    for (int j = 0; j < stored.count(); j++) {
      for (int k = stored.starts()[j]; k < stored.ends()[j]; k++) {
        lengths[stored.rows()[k]]++;
      }
    }
    int[] firstOfLength = new int[stored.count() + 2];
    for (int length : lengths) {
      firstOfLength[length + 1]++;
    }
    for (int length = 1; length < firstOfLength.length; length++) {
      firstOfLength[length] += firstOfLength[length - 1];
    }
    int[] places = new int[lengths.length];
    int[] sorted = new int[lengths.length];
    for (int i = 0; i < lengths.length; i++) {
      places[i] = firstOfLength[lengths[i]]++;
      sorted[places[i]] = lengths[i];
    }
    SparseColumns packed = SparseColumns.ofSizes(sorted);
    int[] next = Vectors.select(packed.starts(), places);
    double[] roots = Vectors.of(weights.length, i -> Math.sqrt(weights[i]));
    for (int j = 0; j < stored.count(); j++) {
      for (int k = stored.starts()[j]; k < stored.ends()[j]; k++) {
        int row = stored.rows()[k];
        packed.rows()[next[row]] = j;
        packed.values()[next[row]++] = roots[row] * stored.values()[k];
      }
    }
    return packed;
  }

  @Override
  public double[] apply(double[] direction) {
    double[][] sums = new double[bounds.length - 1][];
    algebra.forEach(
        sums.length, task -> sums[task] = pass(bounds[task], bounds[task + 1], direction));
    double[] image = sums[0];
    for (int task = 1; task < sums.length; task++) {
      algebra.addScaled(1, sums[task], image);
    }
    double level = algebra.dot(backgrounds, direction);
    algebra.addScaled(level, totals, image);
    algebra.addScaled(algebra.dot(totals, direction) + level * totalWeight, backgrounds, image);
    return image;
  }

  private double[] pass(int from, int to, double[] direction) {
    double[] sum = new double[direction.length];
    for (int row = from; row < to; row++) {
      packed.addTo(row, packed.dot(row, direction), sum);
    }
    return sum;
  }
}
