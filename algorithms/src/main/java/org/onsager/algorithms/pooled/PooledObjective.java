package org.onsager.algorithms.pooled;

import org.onsager.algorithms.newton.SmoothObjective;
import org.onsager.algorithms.newton.StoredHessian;
import org.onsager.algorithms.newton.SummedPoint;
import org.onsager.core.function.Curvature;
import org.onsager.core.linear.Vectors;
import org.onsager.core.solver.Scales;
import org.onsager.core.solver.Yardstick;

/** {@link EmpiricalRisk} as the loss term of a solver's own variables. */
public final class PooledObjective implements SmoothObjective {
  private final EmpiricalRisk risk;
  private final Axes axes;
  private final Curvature curvature;
  private final double[] columnNorms;
  private final Scales scales;

  /** The squares are the mean squares of the solver's columns. */
  public PooledObjective(
      EmpiricalRisk risk, Axes axes, Curvature curvature, double[] squares, Scales scales) {
    this.risk = risk;
    this.axes = axes;
    this.curvature = curvature;
    this.columnNorms = Vectors.of(squares.length, k -> Math.sqrt(squares[k]));
    this.scales = scales;
  }

  @Override
  public Curvature curvature() {
    return curvature;
  }

  @Override
  public Point at(double[] coefficients) {
    double[] base = axes.toBase(coefficients);
    EmpiricalRisk.Evaluation evaluation = risk.at(base);
    double terms = Math.abs(scales.centre());
    for (int k = 0; k < coefficients.length; k++) {
      terms += Math.abs(coefficients[k]) * columnNorms[k];
    }
    return new SummedPoint(
        coefficients,
        evaluation.value(),
        axes.pull(evaluation.gradient()),
        new Yardstick(
            columnNorms,
            evaluation.dualNorm(),
            scales.slopeNoise(terms, evaluation.dualNorm(), evaluation.curvatureNorm()),
            scales.prediction()),
        () -> {
          StoredHessian whole = risk.hessian(base);
          return new StoredHessian(axes.pull(whole.matrix()), whole.cost());
        });
  }
}
