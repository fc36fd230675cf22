package org.onsager.algorithms.joint;

import org.onsager.core.linear.LinearAlgebra;

/**
 * Solves (I − RG)Δ = Rg for one row after another, by conjugate gradients on R⁻¹ − G with R as the
 * preconditioner. They end within as many steps as there are outputs, and within a few where the
 * leverage is small. R⁻¹ is never needed, as each direction is built from R times known vectors.
 */
final class RowStep {
  /** What may remain of the residual's square. */
  private static final double REDUCTION = 1e-20;

  /** A leverage of exactly 1 would leave the system singular. */
  private static final double RAISED = 1 + 1e-12;

  private final LinearAlgebra algebra;
  private final double[][] reach;
  private final double[][] bend;
  private final double[] step;
  private final double[] residual;
  private final double[] image;
  private final double[] direction;

  /** R⁻¹ times the direction. */
  private final double[] source;

  private double first;

  RowStep(int outputs, LinearAlgebra algebra) {
    this.algebra = algebra;
    this.reach = new double[outputs][outputs];
    this.bend = new double[outputs][outputs];
    this.step = new double[outputs];
    this.residual = new double[outputs];
    this.image = new double[outputs];
    this.direction = new double[outputs];
    this.source = new double[outputs];
  }

  /**
   * R is the weight times the forms. Those and the curvatures G are listed by the {@linkplain
   * ColumnPairs#index pair} of outputs, and the slopes g by output.
   */
  void solve(int row, double weight, double[][] forms, double[][] bends, double[][] slopes) {
    int outputs = step.length;
    for (int k = 0, pair = 0; k < outputs; k++) {
      for (int l = 0; l <= k; l++, pair++) {
        reach[k][l] = reach[l][k] = weight * forms[pair][row];
        bend[k][l] = bend[l][k] = bends[pair][row];
      }
      residual[k] = slopes[k][row];
      step[k] = direction[k] = source[k] = 0;
    }
    first = form(reach, residual);
    double energy = first;
    double kept = 0;
    for (int taken = 1; energy > REDUCTION * first && energy > 0; taken++) {
      for (int k = 0; k < outputs; k++) {
        direction[k] = image[k] + kept * direction[k];
        source[k] = residual[k] + kept * source[k];
      }
      double length = energy / (RAISED * algebra.dot(source, direction) - form(bend, direction));
      for (int k = 0; k < outputs; k++) {
        step[k] += length * direction[k];
        residual[k] -= length * (RAISED * source[k] - image[k]);
      }
      double next = taken == outputs ? 0 : form(reach, residual);
      kept = next / energy;
      energy = next;
    }
  }

  /** vᵀMv, which leaves Mv in the image. */
  private double form(double[][] symmetric, double[] vector) {
    double form = 0;
    for (int k = 0; k < vector.length; k++) {
      image[k] = algebra.dot(symmetric[k], vector);
      form += image[k] * vector[k];
    }
    return form;
  }

  /** Δ, until the next row. */
  double[] step() {
    return step;
  }

  /** gᵀRg, which is the slope along a step that ignores the row's own curvature. */
  double first() {
    return first;
  }
}
