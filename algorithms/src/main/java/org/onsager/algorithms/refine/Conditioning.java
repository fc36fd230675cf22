package org.onsager.algorithms.refine;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.onsager.core.linear.LinearAlgebra;
import org.onsager.core.linear.Matrix;
import org.onsager.core.linear.Vectors;
import org.onsager.core.solver.Penalty;

/**
 * Finds unpenalised columns of one set of rows that are nearly collinear. A small KKT residual then
 * still holds, but no longer pins the coefficients down.
 */
public final class Conditioning {
  /** Past this ratio of eigenvalues, normal equations keep fewer than eight of their 16 digits. */
  private static final double WEAK_RATIO = 1e8;

  /**
   * Past this, fewer than six digits are left: as a ratio of eigenvalues for normal equations, and
   * as a condition number after {@link Refinement}.
   */
  private static final double WORST = 1e10;

  private final Matrix matrix;
  private final double[] weights;
  private final LinearAlgebra algebra;
  private final Map<List<Integer>, Double> ratios = new HashMap<>();
  private final Map<List<Integer>, InverseHessian> inverses = new HashMap<>();

  public Conditioning(Matrix matrix, double[] weights, LinearAlgebra algebra) {
    this.matrix = matrix;
    this.weights = weights;
    this.algebra = algebra;
  }

  /** Whether the coefficients of the columns that are free at λ may have fewer than six digits. */
  public boolean isPoor(Penalty penalty, double lambda, boolean refined) {
    int[] free =
        Arrays.stream(free(penalty, lambda == 0 || penalty.regularizer().vanishesAt(lambda)))
            .filter(j -> j < matrix.columns())
            .toArray();
    if (free.length > matrix.rows()) {
      return true;
    }
    if (ratio(free) <= WORST) {
      return false;
    }
    if (!refined) {
      return true;
    }
    InverseHessian inverse = inverse(free);
    return !inverse.hasFullRank() || inverse.conditionNumber() > WORST;
  }

  /** Whether these columns need {@link Refinement}. Exact collinearity alone costs no digits. */
  public boolean isWeak(int[] columns) {
    return ratio(columns) > WEAK_RATIO && inverse(columns).hasWeakDirections();
  }

  /** All columns, or else those whose penalty factor is 0. */
  public static int[] free(Penalty penalty, boolean all) {
    return Vectors.where(penalty.size(), j -> all || penalty.factor(j) == 0);
  }

  /** Evenly spaced rows, enough to give columns of ordinary data their full rank. */
  public static int[] sample(Matrix columns) {
    int count = Math.min(columns.rows(), 3 * columns.columns() + 200);
    return IntStream.range(0, count).map(k -> (int) ((long) k * columns.rows() / count)).toArray();
  }

  private InverseHessian inverse(int[] columns) {
    return inverses.computeIfAbsent(
        Arrays.stream(columns).boxed().toList(),
        unused ->
            new InverseHessian(
                matrix.selectColumns(columns), weights, new double[columns.length], algebra));
  }

  /** That of the extreme eigenvalues for unit columns; 1 if it is surely small, or not judged. */
  private double ratio(int[] columns) {
    if (columns.length < 2
        || columns.length > Math.min(matrix.rows(), InverseHessian.MAX_COLUMNS)) {
      return 1;
    }
    return ratios.computeIfAbsent(
        Arrays.stream(columns).boxed().toList(), unused -> measure(matrix.selectColumns(columns)));
  }

  private double measure(Matrix columns) {
    double[] squares = columns.columnSquares(weights, algebra);
    int[] sample = sample(columns);
    if (2 * sample.length < columns.rows()
        && isStrong(
            columns.selectRows(sample).gram(Vectors.select(weights, sample), algebra), squares)) {
      // More rows only raise the least eigenvalue.
      return 1;
    }
    double[][] gram = columns.gram(weights, algebra);
    if (isStrong(gram, squares)) {
      return 1;
    }
    double[] units = Vectors.of(gram.length, j -> 1 / Math.sqrt(squares[j]));
    Arrays.setAll(gram, j -> Vectors.scaled(units[j], Vectors.product(units, gram[j])));
    double[] eigenvalues = algebra.eigenvalues(gram);
    return eigenvalues[eigenvalues.length - 1] / Math.max(0, eigenvalues[0]);
  }

  /** The largest eigenvalue of unit columns is at most their number. */
  private boolean isStrong(double[][] gram, double[] squares) {
    double[][] lowered = new double[gram.length][];
    for (int j = 0; j < gram.length; j++) {
      lowered[j] = gram[j].clone();
      lowered[j][j] -= gram.length * squares[j] / WEAK_RATIO;
    }
    return algebra.cholesky(lowered).isPresent();
  }
}
