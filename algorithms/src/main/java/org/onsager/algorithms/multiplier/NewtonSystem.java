package org.onsager.algorithms.multiplier;

import java.util.Optional;
import java.util.function.UnaryOperator;
import org.onsager.algorithms.newton.ConjugateGradients;
import org.onsager.core.Memory;
import org.onsager.core.linear.Cholesky;
import org.onsager.core.linear.LinearAlgebra;
import org.onsager.core.linear.Matrix;
import org.onsager.core.linear.Vectors;

/**
 * Solves (AᵀWA + diag(Λ)) d = b for positive Λ. Only rows with a positive weight take part, which
 * at a kink are few. The system is factored in the space of those rows or of the columns, whichever
 * is smaller, and left to conjugate gradients when both are large.
 */
final class NewtonSystem {
  private static final int MIN_GRADIENT_STEPS = 50;
  private static final int MAX_GRADIENT_STEPS = 1000;
  private static final double FACTOR_TOLERANCE = 4e-2;
  private static final double RIDGE = 1e-15;
  private static final double GRADIENT_TOLERANCE = 0.1;

  private final Matrix rows;
  private final double[] weights;
  private final double[] diagonal;
  private final LinearAlgebra algebra;

  NewtonSystem(Matrix matrix, double[] weights, double[] diagonal, LinearAlgebra algebra) {
    double least = 1e-30 * Vectors.largest(weights);
    int[] curved = Vectors.where(weights.length, i -> weights[i] > least);
    this.rows = matrix.selectRows(curved);
    this.weights = Vectors.select(weights, curved);
    this.diagonal = diagonal;
    this.algebra = algebra;
  }

  /**
   * Solves for one right-hand side.
   *
   * @param damping what conjugate gradients add to Λ. They would spend most of their steps on the
   *     flat directions, along which the line search stops at the first few kinks anyway.
   */
  double[] solve(double[] right, double[] damping) {
    if (rows.rows() == 0) {
      return divide(right, diagonal);
    }
    Optional<double[]> eliminated =
        rows.arrowhead()
            .filter(
                shape ->
                    (double) shape.borderWidth() * rows.columns() <= 4.0 * rows.storedEntries())
            .map(shape -> shape.gram(weights, algebra).factor(RIDGE).match(diagonal).solve(right))
            .filter(
                step ->
                    isAccurate(
                        this::times, step, right, inverseDiagonal(diagonal), FACTOR_TOLERANCE));
    if (eliminated.isPresent()) {
      return eliminated.get();
    }
    double size = Math.min(rows.rows(), rows.columns());
    boolean factor =
        size <= 1500
            || (size * size <= 4.0 * rows.storedEntries()
                && size <= 6000
                && Memory.fits(64 * size * size));
    if (factor && !rows.isDense()) {
      // Trying conjugate gradients for half the time of a factor can lose no more than that.
      int affordable =
          (int)
              (size
                  * size
                  * (size / 48 + 4)
                  / (2.0 * rows.storedEntries() + 5.0 * (rows.rows() + rows.columns())));
      if (affordable >= MIN_GRADIENT_STEPS) {
        Iterative attempt = new Iterative(damping);
        double[] step = attempt.solve(right, affordable);
        if (isAccurate(
            attempt::times, step, right, attempt.inverseDiagonal, 2 * GRADIENT_TOLERANCE)) {
          return step;
        }
      }
    }
    Optional<double[]> direct =
        !factor
            ? Optional.empty()
            : rows.rows() < rows.columns() ? byRows(right) : byColumns(right);
    return direct
        .filter(step -> algebra.dot(step, right) > 0)
        .orElseGet(() -> new Iterative(damping).solve(right, MAX_GRADIENT_STEPS));
  }

  private static boolean isAccurate(
      UnaryOperator<double[]> system,
      double[] step,
      double[] right,
      double[] inverseDiagonal,
      double tolerance) {
    return Vectors.norm(Vectors.plus(system.apply(step), -1, right), inverseDiagonal)
        <= tolerance * Vectors.norm(right, inverseDiagonal);
  }

  private double[] inverseDiagonal(double[] added) {
    double[] full = Vectors.plus(rows.columnSquares(weights, algebra), 1, added);
    return Vectors.of(full.length, j -> 1 / full[j]);
  }

  private Optional<double[]> byColumns(double[] right) {
    double[][] system = rows.gram(weights, algebra);
    for (int j = 0; j < system.length; j++) {
      system[j][j] += diagonal[j];
    }
    return Cholesky.ofSemidefinite(system, algebra).map(factor -> factor.solve(right));
  }

  /** Woodbury's identity, with one refinement because it cancels when Λ is small. */
  private Optional<double[]> byRows(double[] right) {
    double[][] system = rows.rowGram(Vectors.of(diagonal.length, j -> 1 / diagonal[j]), algebra);
    for (int i = 0; i < system.length; i++) {
      system[i][i] += 1 / weights[i];
    }
    return Cholesky.ofSemidefinite(system, algebra)
        .map(
            factor -> {
              double[] step = woodbury(factor, right);
              return Vectors.plus(step, 1, woodbury(factor, Vectors.plus(right, -1, times(step))));
            });
  }

  private double[] woodbury(Cholesky factor, double[] right) {
    double[] inRows = factor.solve(rows.times(divide(right, diagonal), algebra));
    return divide(Vectors.plus(right, -1, rows.transposeTimes(inRows, algebra)), diagonal);
  }

  /** The damped system, under conjugate gradients. */
  private final class Iterative {
    private final UnaryOperator<double[]> gram = rows.gramProducts(weights, algebra);
    private final double[] damped;
    private final double[] inverseDiagonal;

    Iterative(double[] damping) {
      this.damped = Vectors.plus(diagonal, 1, damping);
      this.inverseDiagonal = inverseDiagonal(damped);
    }

    double[] solve(double[] right, int mostSteps) {
      return ConjugateGradients.solve(
          this::times, right, inverseDiagonal, GRADIENT_TOLERANCE, mostSteps, algebra);
    }

    private double[] times(double[] direction) {
      double[] image = gram.apply(direction);
      algebra.addProduct(1, damped, direction, image);
      return image;
    }
  }

  private double[] times(double[] x) {
    double[] result =
        rows.transposeTimes(Vectors.product(weights, rows.times(x, algebra)), algebra);
    algebra.addProduct(1, diagonal, x, result);
    return result;
  }

  private static double[] divide(double[] values, double[] by) {
    return Vectors.of(values.length, j -> values[j] / by[j]);
  }
}
