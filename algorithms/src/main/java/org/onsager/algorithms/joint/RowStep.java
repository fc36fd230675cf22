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

  /** So many rows are fetched at once, since each array that is read costs a miss in the cache. */
  private static final int FETCHED = 16;

  private final LinearAlgebra algebra;
  private final double[][] forms;
  private final double[][] bends;
  private final double[][] slopes;

  /** The forms and the curvatures of the rows from {@link #start} on, by row. */
  private final double[][] nearForms;

  private final double[][] nearBends;
  private int start = -FETCHED;

  private final double[][] reach;
  private final double[][] bend;
  private final double[] step;
  private final double[] residual;
  private final double[] image;
  private final double[] direction;

  /** R⁻¹ times the direction. */
  private final double[] source;

  private double first;

  /**
   * The forms and the curvatures G are listed by the {@linkplain ColumnPairs#index pair} of
   * outputs, and the slopes g by output.
   */
  RowStep(double[][] forms, double[][] bends, double[][] slopes, LinearAlgebra algebra) {
    int outputs = slopes.length;
    this.forms = forms;
    this.bends = bends;
    this.slopes = slopes;
    this.nearForms = new double[FETCHED][forms.length];
    this.nearBends = new double[FETCHED][forms.length];
    this.algebra = algebra;
    this.reach = new double[outputs][outputs];
    this.bend = new double[outputs][outputs];
    this.step = new double[outputs];
    this.residual = new double[outputs];
    this.image = new double[outputs];
    this.direction = new double[outputs];
    this.source = new double[outputs];
  }

  /** For a later row than the last, whose R is this weight times its forms. */
  void solve(int row, double weight) {
    int outputs = step.length;
    if (row >= start + FETCHED) {
      start = row;
      fetch(forms, nearForms);
      fetch(bends, nearBends);
    }
    unpack(weight, nearForms[row - start], reach);
    unpack(1, nearBends[row - start], bend);
    for (int k = 0; k < outputs; k++) {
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

  private void fetch(double[][] byPair, double[][] byRow) {
    int count = Math.min(FETCHED, byPair[0].length - start);
    for (int pair = 0; pair < byPair.length; pair++) {
      double[] values = byPair[pair];
      for (int i = 0; i < count; i++) {
        byRow[i][pair] = values[start + i];
      }
    }
  }

  private static void unpack(double factor, double[] byPair, double[][] symmetric) {
    for (int k = 0, pair = 0; k < symmetric.length; k++) {
      double[] own = symmetric[k];
      for (int l = 0; l <= k; l++) {
        own[l] = symmetric[l][k] = factor * byPair[pair++];
      }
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
