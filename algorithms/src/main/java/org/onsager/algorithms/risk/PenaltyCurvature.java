package org.onsager.algorithms.risk;

import java.util.Optional;
import java.util.function.IntToDoubleFunction;
import java.util.function.Supplier;
import org.onsager.algorithms.newton.BlockFace;
import org.onsager.core.function.PiecewiseQuadratic;
import org.onsager.core.linear.Cholesky;
import org.onsager.core.linear.LinearAlgebra;
import org.onsager.core.linear.Matrix;
import org.onsager.core.linear.Vectors;
import org.onsager.core.solver.Penalty;
import org.onsager.core.solver.Problem;

/** The Hessian of λ times a penalty at an optimum, on the coefficients that are free to move. */
public final class PenaltyCurvature {
  private final Optional<BlockFace> face;
  private final double[] diagonal;
  private final int[] free;
  private final double lambda;

  /**
   * The loss's gradient and the columns' squared norms are read only for a penalty without pieces,
   * or with ties.
   */
  public PenaltyCurvature(
      Penalty penalty,
      double lambda,
      double[] optimum,
      Supplier<double[]> gradient,
      Supplier<double[]> squares,
      LinearAlgebra algebra) {
    this.lambda = lambda;
    this.face =
        penalty.blocks().isEmpty()
            ? Optional.empty()
            : Optional.of(BlockFace.of(penalty, lambda, optimum, gradient, algebra));
    this.diagonal =
        face.isPresent() ? new double[0] : diagonal(penalty, lambda, optimum, gradient, squares);
    this.free =
        face.map(BlockFace::free)
            .orElseGet(
                () -> Vectors.where(optimum.length, j -> diagonal[j] < Double.POSITIVE_INFINITY));
  }

  /** At an optimum of a problem with this matrix, where its loss has these slopes. */
  public static PenaltyCurvature of(
      Problem problem,
      Matrix matrix,
      double lambda,
      double[] x,
      double[] slopes,
      LinearAlgebra algebra) {
    Supplier<double[]> gradient = () -> problem.gradient(slopes, algebra);
    Supplier<double[]> squares = () -> matrix.columnSquares(problem.weights(), algebra);
    return new PenaltyCurvature(problem.penalty(), lambda, x, gradient, squares, algebra);
  }

  /** The coefficients that rest on no kink and no bound, ascending. */
  public int[] free() {
    return free;
  }

  /** The Hessian's diagonal on the {@link #free} coefficients, with mere rounding set to 0. */
  public double[] onFree() {
    if (face.isEmpty()) {
      return Vectors.select(diagonal, free);
    }
    double[] bends = new double[free.length];
    face.get().addDiagonal(bends);
    return Vectors.of(bends.length, k -> bends[k] > 1e-9 * lambda ? bends[k] : 0);
  }

  /** How many flat directions the diagonal hides: a norm has one along each group's own ray. */
  public int rays() {
    return face.map(BlockFace::rays).orElse(0);
  }

  /**
   * Empty if the Hessian has blocks. Else λcⱼf″ for every coefficient, infinite if it is not free.
   */
  Optional<double[]> diagonal() {
    return face.isPresent() ? Optional.empty() : Optional.of(diagonal);
  }

  /**
   * Factors the sum of this and the loss's Hessian on the free coefficients, which it overwrites.
   */
  public Cholesky factorWith(double[][] hessian, double ridge, LinearAlgebra algebra) {
    face.ifPresent(blocks -> blocks.addTo(hessian));
    for (int k = 0; k < free.length; k++) {
      hessian[k][k] = hessian[k][k] * (1 + ridge) + (face.isPresent() ? 0 : diagonal[free[k]]);
    }
    return free.length == 0 ? Cholesky.empty(algebra) : RowForms.factor(hessian, algebra);
  }

  private static double[] diagonal(
      Penalty penalty,
      double lambda,
      double[] x,
      Supplier<double[]> gradient,
      Supplier<double[]> squares) {
    IntToDoubleFunction own =
        penalty
            .regularizer()
            .pieces()
            .map(shape -> byPieces(penalty, lambda, x, shape))
            .orElseGet(() -> byProx(penalty, lambda, x, gradient.get(), squares.get()));
    return Vectors.of(
        x.length,
        j ->
            penalty.isAtBound(j, x[j])
                ? Double.POSITIVE_INFINITY
                : penalty.factor(j) == 0 ? 0 : own.applyAsDouble(j));
  }

  private static IntToDoubleFunction byPieces(
      Penalty penalty, double lambda, double[] x, PiecewiseQuadratic shape) {
    return j -> {
      double jump = shape.slopeAfter(x[j]) - shape.slopeBefore(x[j]);
      return jump == Double.POSITIVE_INFINITY || lambda * jump > 0
          ? Double.POSITIVE_INFINITY
          : lambda * penalty.factor(j) * shape.piece(shape.pieceIndex(x[j])).curvature();
    };
  }

  /**
   * An optimum is the proximal point of its own gradient step, where the map's slope is 1/(1 +
   * step·f″).
   */
  private static IntToDoubleFunction byProx(
      Penalty penalty, double lambda, double[] x, double[] gradient, double[] squares) {
    return j ->
        squares[j]
            * (1
                    / penalty
                        .regularizer()
                        .proxSlope(
                            x[j] - gradient[j] / squares[j],
                            lambda * penalty.factor(j) / squares[j])
                - 1);
  }
}
