package org.onsager.algorithms.risk;

import java.util.Arrays;
import java.util.BitSet;
import java.util.stream.IntStream;
import org.onsager.core.Memory;
import org.onsager.core.linear.Cholesky;
import org.onsager.core.linear.LinearAlgebra;
import org.onsager.core.linear.Matrix;
import org.onsager.core.linear.Vectors;

/**
 * aᵢᵀH⁻¹aᵢ = ‖L⁻¹aᵢ‖² from the Cholesky factor of H on the free columns. While the row weights and
 * the diagonal stay the same, as along a lasso path, only the columns that come or go cost
 * anything.
 */
final class ColumnForms {
  /** Added to the diagonal, relatively, so that dependent columns do no harm. */
  static final double RIDGE = 1e-14;

  private final Matrix matrix;
  private final LinearAlgebra algebra;
  private Cholesky factor;
  private int[] members = new int[0];
  private double[] weights = new double[0];
  private double[] bends = new double[0];
  private final SquareSums updates;

  /** AᵀWA on all columns, for the present weights, or nothing. */
  private double[][] gram = new double[0][];

  ColumnForms(Matrix matrix, LinearAlgebra algebra) {
    this.matrix = matrix;
    this.algebra = algebra;
    this.factor = Cholesky.empty(algebra);
    this.updates = new SquareSums(matrix, algebra);
  }

  /**
   * For H = Aᵀ diag(rowWeights) A + diag(diagonal) on the free columns, which ascend. The result is
   * valid after {@link #settle}.
   */
  double[] of(int[] free, double[] rowWeights, double[] diagonal) {
    int[] staying = Arrays.stream(members).filter(j -> diagonal[j] == bends[j]).toArray();
    boolean sameWeights = Arrays.equals(rowWeights, weights);
    gram = sameWeights ? gram : new double[0][];
    boolean update = sameWeights && 4 * (members.length - staying.length) <= staying.length;
    weights = rowWeights;
    if (update) {
      drop(Vectors.where(members.length, k -> diagonal[members[k]] != bends[members[k]]));
      BitSet present = new BitSet();
      Arrays.stream(staying).forEach(present::set);
      members =
          IntStream.concat(Arrays.stream(staying), Arrays.stream(free).filter(j -> !present.get(j)))
              .toArray();
      bends = diagonal;
      append(staying.length);
    } else {
      members = free;
      bends = diagonal;
      refactor();
    }
    return updates.snapshot();
  }

  void settle() {
    updates.settle();
  }

  private void refactor() {
    double[][] hessian = matrix.selectColumns(members).gram(weights, algebra);
    for (int k = 0; k < members.length; k++) {
      hessian[k][k] = hessian[k][k] * (1 + RIDGE) + bends[members[k]];
    }
    factor = RowForms.factor(hessian, algebra);
    updates.restart(factor.inverseForms(matrix.selectColumns(members)));
  }

  private void append(int from) {
    if (from == members.length) {
      return;
    }
    double[][] border = border(from);
    double[] leastPivots = new double[border.length];
    for (int k = from; k < members.length; k++) {
      double[] column = border[k - from];
      column[k] = column[k] * (1 + RIDGE) + bends[members[k]];
      leastPivots[k - from] = Math.max(RIDGE * column[k], Double.MIN_NORMAL);
    }
    factor.append(border, leastPivots);
    double[][] directions = new double[border.length][];
    algebra.forEach(
        directions.length,
        k -> directions[k] = factor.solveUpper(Vectors.unit(members.length, from + k)));
    updates.add(1, members, directions);
  }

  /**
   * Once most of the Gram matrix is likely to be wanted, one product is far quicker than many thin
   * ones.
   */
  private double[][] border(int from) {
    int width = matrix.columns();
    if (gram.length == 0
        && 8 * members.length > width
        && 2 * width <= matrix.rows()
        && (double) width * width <= matrix.storedEntries()
        && Memory.fits(8.0 * matrix.storedEntries() + 64.0 * width * width)) {
      gram = matrix.gram(weights, algebra);
    }
    return gram.length > 0
        ? Vectors.table(
            members.length - from, k -> Vectors.select(gram[members[from + k]], members))
        : matrix
            .selectColumns(members)
            .gramColumns(IntStream.range(from, members.length).toArray(), weights, algebra);
  }

  /** Takes off what each of these positions adds to the rest, which is (aᵢᵀH⁻¹e)²/eᵀH⁻¹e. */
  private void drop(int[] positions) {
    double[][] directions = new double[positions.length][];
    int[] places = IntStream.range(0, members.length).toArray();
    for (int k = positions.length - 1; k >= 0; k--) {
      double[] solved = factor.solve(Vectors.unit(factor.size(), positions[k]));
      directions[k] = new double[members.length];
      for (int place = 0; place < solved.length; place++) {
        directions[k][places[place]] = solved[place] / Math.sqrt(solved[positions[k]]);
      }
      factor.remove(positions[k]);
      System.arraycopy(
          places, positions[k] + 1, places, positions[k], factor.size() - positions[k]);
    }
    updates.add(-1, members, directions);
  }
}
