package org.onsager.core.filter;

import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.random.RandomGenerator;
import org.onsager.core.function.Loss;
import org.onsager.core.linear.Vectors;

/**
 * A weighted mean of losses g(φᵢᵀw + offsetᵢ, yᵢ), as a {@link StochasticFilter} sees it. The
 * gradient of row i is its {@link #slope} times φᵢ.
 */
public final class FiniteSum {
  private final RowVectors vectors;
  private final Loss.Derivatives derivatives;
  private final double[] labels;
  private final double[] offsets;
  private final double[] weights;
  private final long seed;
  private final int[] rows;

  /** The running totals of the weights of {@link #rows}. */
  private final double[] totals;

  private final boolean even;

  /**
   * Takes the arrays without copying them.
   *
   * @param weights on any scale; 0 for a row that is held out
   * @param seed of the generator that each run of a filter is given
   */
  public FiniteSum(
      RowVectors vectors,
      Loss.Derivatives derivatives,
      double[] labels,
      double[] offsets,
      double[] weights,
      long seed) {
    this.vectors = vectors;
    this.derivatives = derivatives;
    this.labels = labels;
    this.offsets = offsets;
    this.weights = weights;
    this.seed = seed;
    this.rows = Vectors.support(weights);
    this.totals = Vectors.select(weights, rows);
    this.even = Arrays.stream(totals).allMatch(weight -> weight == totals[0]);
    for (int k = 1; k < totals.length; k++) {
      totals[k] += totals[k - 1];
    }
  }

  RandomGenerator random() {
    return new SplittableRandom(seed).split();
  }

  /** The number of rows that have weight, which is the length of a pass. */
  public int size() {
    return rows.length;
  }

  /** Those rows, in a new array, for a method that chooses its own order. */
  public int[] rows() {
    return rows.clone();
  }

  /**
   * A row's weight, of mean 1. It multiplies the gradient of a row that was not {@link #draw
   * drawn}.
   */
  public double weight(int row) {
    return weights[row] * rows.length / totals[rows.length - 1];
  }

  /** A random row, with a chance in proportion to its weight. */
  public int draw(RandomGenerator random) {
    if (even) {
      return rows[random.nextInt(rows.length)];
    }
    int place = Arrays.binarySearch(totals, random.nextDouble(totals[rows.length - 1]));
    return rows[place < 0 ? -place - 1 : place];
  }

  /** A new cursor at these coefficients, which it copies. */
  public RowVectors.Cursor at(double[] point) {
    return vectors.at(point);
  }

  /** g′ of a row, at the cursor's point. */
  public double slope(RowVectors.Cursor cursor, int row) {
    return derivatives.first(cursor.dot(row) + offsets[row], labels[row]);
  }

  /** ‖φᵢ‖². */
  public double squaredNorm(int row) {
    return vectors.squaredNorm(row);
  }

  /** The weighted mean of ‖φᵢ‖², which is the trace of Σ̂. */
  public double meanSquaredNorm() {
    return Arrays.stream(rows).mapToDouble(row -> weight(row) * squaredNorm(row)).sum() / size();
  }
}
