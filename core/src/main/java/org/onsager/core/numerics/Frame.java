package org.onsager.core.numerics;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;
import org.onsager.core.linear.LinearAlgebra;
import org.onsager.core.linear.Vectors;

/**
 * A growing list of orthonormal vectors, held as Q = W R⁻¹: the columns of W are only roughly
 * orthogonal, and the triangular R makes up the difference. The time goes in passes over W, and
 * this way a new vector usually takes one, where orthogonalising twice takes four.
 */
final class Frame {
  /** A smaller share of a vector than this is rounding error, not a new direction. */
  private static final double NEGLIGIBLE = 1e-14;

  /**
   * How much longer than a column of Q the terms of W that make it up may be. Orthogonality loses
   * the square of this in rounding.
   */
  private static final double MAX_CANCELLATION = 8;

  private final int dimension;
  private final RandomGenerator random;
  private final List<double[]> triangle = new ArrayList<>();
  private double[][] stored = new double[0][];
  private double[] lengths = new double[0];

  /** The next random vector. It is drawn early, to share a pass over W with a given one. */
  private @Nullable Spare spare;

  /** A vector, and its products with the first columns of W. */
  private record Spare(double[] vector, double[] products) {}

  /** Keeps the generator. */
  Frame(int dimension, RandomGenerator random) {
    this.dimension = dimension;
    this.random = random;
  }

  int size() {
    return stored.length;
  }

  /**
   * The coordinates of a finite vector, after adding a direction if it needs one. The array is
   * kept.
   *
   * @param scale the length beside which a direction is negligible
   */
  double[] absorb(double[] vector, double scale, LinearAlgebra algebra) {
    return absorb(vector, products(vector, algebra), scale, algebra);
  }

  /** Adds a uniformly random direction, unless rounding swallows it. */
  void extend(LinearAlgebra algebra) {
    Spare next = spare == null ? new Spare(draw(algebra), new double[0]) : spare;
    spare = null;
    double[] products = Arrays.copyOf(next.products(), size());
    for (int k = next.products().length; k < size(); k++) {
      products[k] = algebra.dot(stored[k], next.vector());
    }
    absorb(next.vector(), products, Math.sqrt(dimension), algebra);
  }

  private double[] absorb(double[] vector, double[] products, double scale, LinearAlgebra algebra) {
    double[] along = coordinates(products, algebra);
    double[] total = along;
    double[] rest = vector;
    double left = Math.sqrt(algebra.dot(rest, rest));
    while (size() < dimension && left > NEGLIGIBLE * scale) {
      double overlap = Vectors.norm(along);
      double across = Math.sqrt(Math.max(0, left - overlap) * (left + overlap));
      double terms = Vectors.norm(Vectors.product(lengths, amounts(along, algebra)));
      if (Math.hypot(terms, left) <= MAX_CANCELLATION * across) {
        triangle.add(Vectors.append(along, across));
        lengths = Vectors.append(lengths, left);
        stored = Arrays.copyOf(stored, size() + 1);
        stored[size() - 1] = rest;
        return Vectors.append(total, across);
      }
      algebra.addScaled(-1, combine(along, algebra), rest);
      left = Math.sqrt(algebra.dot(rest, rest));
      if (left > NEGLIGIBLE * scale) {
        along = coordinates(products(rest, algebra), algebra);
        total = Vectors.plus(total, 1, along);
      }
    }
    return total;
  }

  /** Q c, as a new array. */
  double[] combine(double[] coordinates, LinearAlgebra algebra) {
    double[] result = new double[dimension];
    algebra.times(stored, amounts(coordinates, algebra), result);
    return result;
  }

  /** R⁻¹ c. */
  private double[] amounts(double[] coordinates, LinearAlgebra algebra) {
    double[] amounts = coordinates.clone();
    for (int k = size() - 1; k >= 0; k--) {
      double[] column = triangle.get(k);
      amounts[k] /= column[k];
      algebra.addScaled(-amounts[k], column, amounts, k);
    }
    return amounts;
  }

  /** Wᵀ x. */
  private double[] products(double[] vector, LinearAlgebra algebra) {
    if (size() == 0) {
      return new double[0];
    }
    double[] next = spare == null ? draw(algebra) : spare.vector();
    double[][] both = algebra.cross(stored, new double[][] {vector, next});
    spare = new Spare(next, both[1]);
    return both[0];
  }

  private double[] draw(LinearAlgebra algebra) {
    return Chunks.gaussian(dimension, random, algebra);
  }

  /** Qᵀ x from Wᵀ x, in place. */
  private double[] coordinates(double[] products, LinearAlgebra algebra) {
    for (int k = 0; k < size(); k++) {
      double[] column = triangle.get(k);
      products[k] = (products[k] - algebra.dot(column, products, k)) / column[k];
    }
    return products;
  }
}
