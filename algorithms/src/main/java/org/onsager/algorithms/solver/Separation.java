package org.onsager.algorithms.solver;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.onsager.core.function.Growth;
import org.onsager.core.function.Loss;
import org.onsager.core.linear.Cholesky;
import org.onsager.core.linear.LinearAlgebra;
import org.onsager.core.linear.Matrix;
import org.onsager.core.linear.Vectors;
import org.onsager.core.solver.Candidate;
import org.onsager.core.solver.Penalty;
import org.onsager.core.solver.Problem;

/**
 * Looks for a direction in which the objective falls for ever: one that costs no penalty, and moves
 * each prediction, if at all, the way its loss {@linkplain Loss#escapeDirection escapes}.
 */
final class Separation {
  private static final int MAX_COLUMNS = 6000;

  /** Directions whose relative curvature is well below this count as flat. */
  private static final double FLAT = 1e-10;

  private static final double FAR = 1e9;

  private final Problem problem;
  private final LinearAlgebra algebra;
  private final double[] escapes;
  private final Growth upwards;
  private final Growth downwards;

  Separation(Problem problem, LinearAlgebra algebra) {
    this.problem = problem;
    this.algebra = algebra;
    this.upwards = problem.penalty().regularizer().growth(1);
    this.downwards = problem.penalty().regularizer().growth(-1);
    this.escapes =
        Vectors.of(problem.rows(), i -> problem.loss().escapeDirection(problem.labels()[i]));
  }

  boolean isPossible() {
    return Vectors.largest(escapes) > 0;
  }

  /** Whether the free coefficients already put every row on its own side. That is a proof. */
  boolean isComplete(double lambda, double[] coefficients) {
    double[] direction =
        Vectors.of(
            coefficients.length, j -> isFree(j, lambda, coefficients[j]) ? coefficients[j] : 0);
    Penalty penalty = problem.penalty();
    for (int[] block : penalty.blocks()) {
      // Under a penalty on differences, a block moves as one at no cost.
      double mean = Vectors.mean(Vectors.select(coefficients, block));
      if (lambda > 0
          && penalty.value(block, Vectors.filled(block.length, FAR * mean))
              <= penalty.value(block, new double[block.length])) {
        Arrays.stream(block).forEach(j -> direction[j] = mean);
      }
    }
    if (!(Vectors.largest(direction) > 0)) {
      return false;
    }
    double[] shifts = problem.design().times(direction, algebra);
    return IntStream.range(0, shifts.length).allMatch(i -> escapes[i] * shifts[i] > 0);
  }

  /**
   * Whether some rows have escaped, as those of a category with only one class do. Their slopes
   * have vanished, and the free coefficients have a part that moves them outwards and no other row.
   */
  boolean isPartial(double lambda, Candidate point, double tolerance) {
    double[] x = point.coefficients();
    double[] duals = point.duals();
    double[] weights = problem.weights();
    int[] free = Vectors.where(x.length, j -> isFree(j, lambda, x[j]));
    if (!(problem.design() instanceof Matrix matrix)
        || duals.length == 0
        || free.length == 0
        || free.length > MAX_COLUMNS
        || !Double.isFinite(point.optimality())) {
      return false;
    }
    double vanished = Math.min(1e-4, 1e3 * tolerance) * Vectors.norm(duals, weights);
    double[] held = weights.clone();
    for (int i = 0; i < held.length; i++) {
      if (duals[i] * duals[i] * weights[i] <= vanished * vanished && escapes[i] != 0) {
        held[i] = 0;
      }
    }
    if (Arrays.equals(held, weights)) {
      return false;
    }
    Matrix columns = matrix.selectColumns(free);
    double[] shifts = columns.times(unheldPart(columns, held, Vectors.select(x, free)), algebra);
    double outwards = 0;
    double moved = 0;
    for (int i = 0; i < shifts.length; i++) {
      outwards += held[i] == 0 ? escapes[i] * shifts[i] : 0;
      moved += Math.abs(shifts[i]) * (held[i] == 0 ? 1 : 1e3);
    }
    return outwards > 1e-3 && outwards > 0.9 * moved;
  }

  /** The projection on the null space of the held rows, by inverse iteration. */
  private double[] unheldPart(Matrix columns, double[] held, double[] coefficients) {
    double[] ridge = Vectors.scaled(FLAT, columns.columnSquares(problem.weights(), algebra));
    double[][] gram = columns.gram(held, algebra);
    for (int j = 0; j < gram.length; j++) {
      gram[j][j] += ridge[j];
    }
    return Cholesky.ofSemidefinite(gram, algebra)
        .map(
            factor ->
                factor.solve(
                    Vectors.product(ridge, factor.solve(Vectors.product(ridge, coefficients)))))
        .orElseGet(() -> new double[coefficients.length]);
  }

  /** Whether a coefficient can grow without bound at no cost. */
  private boolean isFree(int column, double lambda, double coefficient) {
    Penalty penalty = problem.penalty();
    // A block's penalty is finite, and may rise where that of one column does not.
    Growth growth =
        penalty.blockOf(column) >= 0 ? Growth.UNBOUNDED : coefficient > 0 ? upwards : downwards;
    if (coefficient == 0
        ? penalty.isAtBound(column, 0)
        : Double.isFinite(coefficient > 0 ? penalty.upper(column) : penalty.lower(column))) {
      return false;
    }
    return penalty.factor(column) == 0
        || (coefficient != 0
            && (growth == Growth.NONE || (lambda == 0 && growth == Growth.UNBOUNDED)));
  }
}
