package org.onsager.algorithms.newton;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.onsager.core.function.Curvature;
import org.onsager.core.linear.LinearAlgebra;
import org.onsager.core.linear.Vectors;
import org.onsager.core.solver.Yardstick;

/**
 * A quadratic loss term from its Hessian and one anchor point, so that no evaluation reads the
 * rows. When the residual has shrunk so far that the expansion would lose digits, it takes a new
 * anchor.
 */
public final class GramObjective implements SmoothObjective {
  private static final double MIN_RESIDUAL_SHARE = 1e-4;
  private static final double ROUNDING = 1e-15;

  private final SmoothObjective exact;
  private final double[][] gram;
  private final LinearAlgebra algebra;
  private Point anchor;

  /** Summarises an objective whose curvature is constant, around one of its points. */
  public GramObjective(SmoothObjective exact, Point anchor, LinearAlgebra algebra) {
    this.exact = exact;
    this.anchor = anchor;
    this.algebra = algebra;
    this.gram = anchor.hessian().block(IntStream.range(0, anchor.coefficients().length).toArray());
  }

  @Override
  public Curvature curvature() {
    return exact.curvature();
  }

  @Override
  public Point at(double[] coefficients) {
    double[] move = Vectors.plus(coefficients, -1, anchor.coefficients());
    double[] bend = new double[move.length];
    algebra.times(gram, move, bend);
    double change = algebra.dot(move, anchor.gradient()) + algebra.dot(move, bend) / 2;
    Yardstick base = anchor.yardstick();
    double curvature = curvature().lower();
    double square = base.dualNorm() * base.dualNorm() + 2 * curvature * change;
    if (square < MIN_RESIDUAL_SHARE * base.dualNorm() * base.dualNorm()) {
      anchor = exact.at(coefficients);
      return at(coefficients);
    }
    double travel = Arrays.stream(Vectors.product(move, base.columnNorms())).map(Math::abs).sum();
    double noise =
        base.noise() + ROUNDING * curvature * Math.min(travel, 1e6 * base.predictionNorm());
    return new SummedPoint(
        coefficients,
        anchor.value() + change,
        Vectors.plus(anchor.gradient(), 1, bend),
        new Yardstick(base.columnNorms(), Math.sqrt(square), noise, base.predictionNorm()),
        () -> new StoredHessian(gram, 1));
  }
}
