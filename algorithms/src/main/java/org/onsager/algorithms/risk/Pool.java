package org.onsager.algorithms.risk;

import java.util.Arrays;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.IntStream;
import org.onsager.core.function.Metric;
import org.onsager.core.linear.Vectors;
import org.onsager.core.validation.Risk;

/** Pools the errors of weighted rows into a mean, with its standard error. */
public final class Pool {
  private final Metric metric;
  private final double[] shares;
  private final double[] counts;
  private final Optional<int[]> groups;
  private final int groupCount;
  private final double rows;
  private final double observations;

  /**
   * Rows of weight 0 do not count.
   *
   * @param counts how many observations each row stands for, which share its weight
   * @param groups numbered from 0; each is then one observation
   */
  public Pool(Metric metric, double[] weights, double[] counts, Optional<int[]> groups) {
    double total = Vectors.sum(weights);
    this.metric = metric;
    this.shares = Vectors.of(weights.length, i -> weights[i] / total);
    this.counts = counts;
    this.groups = groups;
    this.groupCount = groups.map(of -> Arrays.stream(of).max().orElse(0) + 1).orElse(0);
    this.rows = Vectors.sum(Vectors.of(weights.length, i -> weights[i] > 0 ? counts[i] : 0));
    this.observations =
        groups
            .map(
                of ->
                    (double)
                        IntStream.range(0, of.length)
                            .filter(i -> weights[i] > 0)
                            .map(i -> of[i])
                            .distinct()
                            .count())
            .orElse(rows);
  }

  /** How many rows the weighted ones stand for. */
  double rows() {
    return rows;
  }

  /**
   * The floors are the same under every model, so their spread is no part of the standard error.
   */
  public Risk mean(double[] errors, double[] floors) {
    // Summed apart, since floors can be so large that their rounding would outweigh the excess.
    double excess = weighted(Vectors.plus(errors, -1, floors));
    double mean = weighted(floors) + excess;
    double[] parts =
        Vectors.of(
            errors.length, i -> shares[i] > 0 ? shares[i] * (errors[i] - floors[i] - excess) : 0);
    double spread =
        Vectors.norm(byObservation(parts)) * Math.sqrt(observations / (observations - 1));
    // No mistakes is no proof of none to come: one would give this.
    double error = metric == Metric.MISCLASSIFICATION && mean == 0 ? spread + 1 / rows : spread;
    return new Risk(
        metric, mean, Double.isFinite(error) ? OptionalDouble.of(error) : OptionalDouble.empty());
  }

  private double weighted(double[] values) {
    return Vectors.sum(Vectors.product(shares, values)) / Vectors.sum(shares);
  }

  private double[] byObservation(double[] parts) {
    if (groups.isEmpty()) {
      return Vectors.of(parts.length, i -> parts[i] / Math.sqrt(counts[i]));
    }
    double[] sums = new double[groupCount];
    for (int i = 0; i < parts.length; i++) {
      sums[groups.get()[i]] += parts[i];
    }
    return sums;
  }
}
