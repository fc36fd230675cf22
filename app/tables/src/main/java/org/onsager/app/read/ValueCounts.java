package org.onsager.app.read;

import com.google.common.primitives.Doubles;
import java.io.Serializable;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Objects;

/**
 * The values of one column in some rows, in bounded memory. The mean and the extremes are always
 * exact, and so are the values' counts up to a limit, beyond which neighbours are merged.
 */
final class ValueCounts implements Serializable {
  private static final long serialVersionUID = 1;

  /** A merged value stands for about so many times its even share of the rows. */
  private static final int COARSENING = 8;

  private final int limit;

  /** The rows and the weight of each value. */
  private final HashMap<Double, double[]> counts = new HashMap<>();

  private boolean exact;
  private long present;
  private long gaps;
  private double weight;
  private double gapWeight;
  private double mean;
  private double least = Double.POSITIVE_INFINITY;
  private double most = Double.NEGATIVE_INFINITY;

  /** With the limit 0 it keeps no values. */
  ValueCounts(int limit) {
    this.limit = limit;
    this.exact = limit > 0;
  }

  /** Takes a row of positive weight, whose value is NaN if it is missing. */
  void add(double value, double rowWeight) {
    if (Double.isNaN(value)) {
      gaps++;
      gapWeight += rowWeight;
      return;
    }
    include(1, rowWeight, value, value, value);
    if (limit > 0) {
      count(value + 0.0, 1, rowWeight);
    }
  }

  ValueCounts merge(ValueCounts other) {
    gaps += other.gaps;
    gapWeight += other.gapWeight;
    exact &= other.exact;
    if (other.present > 0) {
      include(other.present, other.weight, other.mean, other.least, other.most);
    }
    other.counts.forEach((value, sums) -> count(value, sums[0], sums[1]));
    return this;
  }

  private void include(long rows, double rowsWeight, double rowsMean, double low, double high) {
    present += rows;
    weight += rowsWeight;
    mean += (rowsMean - mean) * (rowsWeight / weight);
    least = Math.min(least, low);
    most = Math.max(most, high);
  }

  private void count(double value, double rows, double rowsWeight) {
    double[] sums = counts.computeIfAbsent(value, key -> new double[2]);
    sums[0] += rows;
    sums[1] += rowsWeight;
    if (counts.size() > limit) {
      thin();
    }
  }

  /**
   * Each run of light neighbours goes to its median. The extremes and the heavy values stay as they
   * are, so all values are ones that occur.
   */
  private void thin() {
    exact = false;
    double[] values = sorted();
    double full = (double) COARSENING * present / limit;
    for (int from = 1, to; from < values.length - 1; from = to) {
      double rows = sums(values[from])[0];
      for (to = from + 1; to < values.length - 1 && rows + sums(values[to])[0] <= full; to++) {
        rows += sums(values[to])[0];
      }
      double[] run = new double[2];
      double median = values[from];
      for (int k = from; k < to; k++) {
        median = 2 * run[0] < rows ? values[k] : median;
        double[] own = Objects.requireNonNull(counts.remove(values[k]));
        run[0] += own[0];
        run[1] += own[1];
      }
      counts.put(median, run);
    }
  }

  private double[] sorted() {
    return counts.keySet().stream().mapToDouble(value -> value).sorted().toArray();
  }

  private double[] sums(double value) {
    return Objects.requireNonNull(counts.get(value));
  }

  /** Whether it has each value with its own count. */
  boolean isExact() {
    return exact;
  }

  long present() {
    return present;
  }

  long gaps() {
    return gaps;
  }

  double span() {
    return most - least;
  }

  /** The values in ascending order, and last a NaN if there are gaps. */
  double[] values() {
    return withGap(sorted(), Double.NaN);
  }

  /** How many rows have each of the {@link #values}. */
  double[] rows() {
    return withGap(Arrays.stream(sorted()).map(value -> sums(value)[0]).toArray(), (double) gaps);
  }

  /** The weight of each of the {@link #values}. */
  double[] weights() {
    return withGap(Arrays.stream(sorted()).map(value -> sums(value)[1]).toArray(), gapWeight);
  }

  /**
   * Values that have the column's extremes and gaps and, under the {@link #outlineWeights}, its
   * mean.
   */
  double[] outline() {
    return withGap(present == 0 ? new double[0] : new double[] {mean, least, most}, Double.NaN);
  }

  double[] outlineWeights() {
    return withGap(present == 0 ? new double[0] : new double[] {weight, 0, 0}, gapWeight);
  }

  private double[] withGap(double[] values, double gap) {
    return gaps == 0 ? values : Doubles.concat(values, new double[] {gap});
  }
}
