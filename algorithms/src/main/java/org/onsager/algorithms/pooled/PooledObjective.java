package org.onsager.algorithms.pooled;

import org.onsager.algorithms.newton.SmoothObjective;
import org.onsager.algorithms.newton.SummedPoint;
import org.onsager.core.function.Curvature;
import org.onsager.core.linear.Vectors;
import org.onsager.core.solver.Scales;
import org.onsager.core.solver.Yardstick;

/** {@link Readings} as the loss term of a solver's own variables. */
public final class PooledObjective implements SmoothObjective {
  private final Readings readings;
  private final Axes axes;
  private final Curvature curvature;
  private final double[] columnNorms;
  private final Scales scales;

  /** The squares are the mean squares of the solver's columns. */
  public PooledObjective(
      Readings readings, Axes axes, Curvature curvature, double[] squares, Scales scales) {
    this.readings = readings;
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
    Readings.Reading reading = readings.at(base);
    double terms = Math.abs(scales.centre());
    for (int k = 0; k < coefficients.length; k++) {
      terms += Math.abs(coefficients[k]) * columnNorms[k];
    }
    return new SummedPoint(
        coefficients,
        reading.value(),
        axes.pull(reading.gradient()),
        new Yardstick(
            columnNorms,
            reading.dualNorm(),
            scales.slopeNoise(terms, reading.dualNorm(), reading.curvatureNorm()),
            scales.prediction()),
        () -> axes.pull(readings.hessian(base)),
        readings.hessianCost());
  }
}
