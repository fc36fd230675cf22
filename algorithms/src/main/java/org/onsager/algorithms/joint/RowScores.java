package org.onsager.algorithms.joint;

import org.onsager.core.function.JointLoss;
import org.onsager.core.function.Responses;
import org.onsager.core.linear.Vectors;

/**
 * What each row adds to the slope of a joint loss along a change in the links, per unit of its
 * weight. These are the terms of a sandwich.
 */
public final class RowScores {
  /** The most that the central difference moves a link. It then keeps about nine digits. */
  private static final double DIFFERENCE = 1e-5;

  private final Responses.Kind kind;
  private final JointLoss.Term term;
  private final double[][] links;
  private final double[][] slopes;

  /** At these links, by output and row. */
  public RowScores(JointLoss loss, Responses rows, double[][] links) {
    this.kind = loss.response();
    this.term = loss.on(rows);
    this.links = links;
    this.slopes = term.at(links).slopes();
  }

  /**
   * Σₖ g′ₖ·changeₖ, unless the rows are coupled. A survival time also stands in the risk sets of
   * others, so that ∂L/∂wᵢ is its error plus its slope, up to a constant. The derivative of that
   * sum is the score residual of Lin and Wei. Under thresholds that are the best for each point,
   * ∂L/∂wᵢ is the error alone.
   */
  public double[] along(double[][] change) {
    int rows = links[0].length;
    if (!kind.hasIntercept()) {
      double step = DIFFERENCE / Math.max(Double.MIN_NORMAL, Vectors.largest(change[0]));
      double[] ahead = byWeight(Vectors.plus(links[0], step, change[0]));
      double[] behind = byWeight(Vectors.plus(links[0], -step, change[0]));
      return Vectors.of(rows, i -> (ahead[i] - behind[i]) / (2 * step));
    }
    double[] scores = new double[rows];
    for (int k = 0; k < slopes.length; k++) {
      for (int i = 0; i < rows; i++) {
        scores[i] += slopes[k][i] * change[k][i];
      }
    }
    return scores;
  }

  private double[] byWeight(double[] moved) {
    JointLoss.Point point = term.at(new double[][] {moved});
    return Vectors.plus(point.errors(), kind == Responses.Kind.SURVIVAL ? 1 : 0, point.slopes()[0]);
  }
}
