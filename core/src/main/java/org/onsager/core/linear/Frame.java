package org.onsager.core.linear;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * A growing list of orthonormal vectors, held as Q = W R⁻¹: the columns of W are only roughly
 * orthogonal, and the triangular R makes up the difference. That is as accurate as orthogonalising
 * twice, and saves a pass over the vectors, which is where the time goes.
 */
final class Frame {
  /** A smaller share of a vector than this is rounding error, not a new direction. */
  private static final double NEGLIGIBLE = 1e-14;

  /** A vector with more than this share of its length in the span would make R ill-conditioned. */
  private static final double MOST_OVERLAP = 0.5;

  private final int dimension;
  private final List<double[]> triangle = new ArrayList<>();
  private double[][] stored = new double[0][];

  Frame(int dimension) {
    this.dimension = dimension;
  }

  int size() {
    return stored.length;
  }

  /** The coordinates of a finite vector, after adding a direction if it needs one. */
  double[] absorb(double[] vector, LinearAlgebra algebra) {
    double length = Math.sqrt(algebra.dot(vector, vector));
    double[] total = new double[size()];
    double[] rest = vector;
    for (double left = length; left > NEGLIGIBLE * length; ) {
      double[] along = coordinates(rest, algebra);
      total = Vectors.plus(total, 1, along);
      double overlap = Vectors.norm(along);
      if (size() == dimension) {
        break;
      }
      if (overlap <= MOST_OVERLAP * left) {
        double across = Math.sqrt((left - overlap) * (left + overlap));
        triangle.add(extended(along, across));
        stored = Arrays.copyOf(stored, size() + 1);
        stored[size() - 1] = rest;
        return extended(total, across);
      }
      double[] next = combine(Vectors.scaled(-1, along), algebra);
      algebra.addScaled(1, rest, next);
      rest = next;
      left = Math.sqrt(algebra.dot(rest, rest));
    }
    return total;
  }

  /** Q c, as a new array. */
  double[] combine(double[] coordinates, LinearAlgebra algebra) {
    double[] amounts = coordinates.clone();
    for (int k = size() - 1; k >= 0; k--) {
      double[] column = triangle.get(k);
      amounts[k] /= column[k];
      algebra.addScaled(-amounts[k], column, amounts, k);
    }
    double[] result = new double[dimension];
    algebra.times(stored, amounts, result);
    return result;
  }

  /** Qᵀ x. */
  private double[] coordinates(double[] vector, LinearAlgebra algebra) {
    double[] result = new double[size()];
    if (size() > 0) {
      algebra.transposeTimes(stored, vector, result);
    }
    for (int k = 0; k < size(); k++) {
      double[] column = triangle.get(k);
      result[k] = (result[k] - algebra.dot(column, result, k)) / column[k];
    }
    return result;
  }

  private static double[] extended(double[] values, double last) {
    double[] result = Arrays.copyOf(values, values.length + 1);
    result[values.length] = last;
    return result;
  }
}
