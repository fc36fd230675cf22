package org.onsager.algorithms.inference;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.onsager.core.linear.Cholesky;
import org.onsager.core.linear.LinearAlgebra;
import org.onsager.core.linear.Matrix;
import org.onsager.core.linear.Vectors;

/**
 * Some coefficients, none of whose columns is a combination of the others, and their factored
 * Hessian.
 */
final class Span {
  private final Cholesky factor;
  private final LocalModel model;
  private int[] members = new int[0];

  Span(LocalModel model, LinearAlgebra algebra) {
    this.model = model;
    this.factor = Cholesky.empty(algebra);
  }

  /** Each of the candidates that the earlier ones do not span, given the Hessian of them all. */
  static Span of(LocalModel model, int[] candidates, double[][] hessian, LinearAlgebra algebra) {
    Span span = new Span(model, algebra);
    int[] places = new int[candidates.length];
    for (int k = 0; k < candidates.length; k++) {
      places[span.size()] = k;
      span.add(
          candidates[k],
          Vectors.select(hessian[k], Arrays.copyOf(places, span.size())),
          hessian[k][k]);
    }
    return span;
  }

  int[] members() {
    return members;
  }

  int size() {
    return members.length;
  }

  /** Adds a coefficient unless the members span it, given its products with them and itself. */
  boolean add(int coefficient, double[] products, double square) {
    factor.append(Vectors.append(products, square), Double.MIN_NORMAL);
    if (factor.pivot(size()) <= model.negligible(coefficient, square)) {
      factor.remove(size());
      return false;
    }
    members = Arrays.copyOf(members, size() + 1);
    members[size() - 1] = coefficient;
    return true;
  }

  void remove(int place) {
    factor.remove(place);
    int[] before = members;
    members = IntStream.range(0, size()).filter(k -> k != place).map(k -> before[k]).toArray();
  }

  double[] solve(double[] right) {
    return factor.solve(right);
  }

  /** The same, where both vectors have an entry for every coefficient. */
  double[] solveAll(double[] right) {
    return Vectors.spread(solve(Vectors.select(right, members)), members, right.length);
  }

  /**
   * aᵢᵀH⁻¹aᵢ for each row, where every member is a column of the matrix, plus a multiple of its
   * width.
   */
  double[] inverseForms(Matrix matrix) {
    return size() == 0
        ? new double[matrix.rows()]
        : memberForms(
            matrix.selectColumns(Arrays.stream(members).map(c -> c % matrix.columns()).toArray()));
  }

  /** The same for a matrix with one column for each member. */
  double[] memberForms(Matrix matrix) {
    return size() == 0 ? new double[matrix.rows()] : factor.inverseForms(matrix);
  }
}
