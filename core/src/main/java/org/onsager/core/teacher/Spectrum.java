package org.onsager.core.teacher;

import java.util.Arrays;
import java.util.function.DoubleUnaryOperator;
import java.util.function.IntToDoubleFunction;
import org.onsager.core.InvalidInputException;
import org.onsager.core.linear.Vectors;
import org.onsager.core.plugin.Range;
import org.onsager.core.quadrature.GaussLegendre;

/**
 * The limiting law ν of the N eigenvalues e of AᵀA, for an M × N matrix with α = M/N. It has mass
 * max(0, 1 − α) at zero; the rest, from the min(M, N) singular values, is held as a quadrature
 * rule.
 *
 * @param eigenvalues the rule's nodes
 * @param weights their weights, which sum to min(1, α)
 * @param lowest the lower end of the support of that part
 * @param highest its upper end
 */
public record Spectrum(
    double alpha, double[] eigenvalues, double[] weights, double lowest, double highest) {
  private static final int EVEN_PANELS = 12;
  private static final int GRADED_PANELS = 22;

  public Spectrum {
    double mass = Math.min(1, alpha);
    if (!Range.POSITIVE.contains(alpha)
        || eigenvalues.length != weights.length
        || !(Math.abs(Vectors.sum(weights) - mass) <= 1e-9 * mass)
        || !(lowest >= 0)
        || !Range.POSITIVE.contains(highest)) {
      throw new InvalidInputException(
          "A spectrum needs a positive alpha, weights that sum to min(1, alpha), and finite"
              + " eigenvalues, not all zero.");
    }
  }

  /** The law in which each of these squared singular values is equally likely. */
  public static Spectrum ofAtoms(double alpha, double... eigenvalues) {
    return new Spectrum(
        alpha,
        eigenvalues.clone(),
        Vectors.filled(eigenvalues.length, Math.min(1, alpha) / eigenvalues.length),
        Arrays.stream(eigenvalues).min().orElse(0),
        Vectors.largest(eigenvalues));
  }

  /**
   * The law of a squared singular value e(t), for t in [0, 1] with the given density. Both
   * functions are smooth, e rises, and the density need not be normalised. The nodes crowd towards
   * t = 0, where 1/(Q + P·e) is nearly singular if e reaches zero.
   */
  public static Spectrum ofCurve(
      double alpha, DoubleUnaryOperator eigenvalue, DoubleUnaryOperator density) {
    int panels = EVEN_PANELS + GRADED_PANELS;
    IntToDoubleFunction edge =
        panel ->
            panel == 0
                ? 0
                : panel > GRADED_PANELS
                    ? (panel - GRADED_PANELS) / (double) EVEN_PANELS
                    : Math.pow(3, panel - GRADED_PANELS - 1) / EVEN_PANELS;
    double[] eigenvalues = new double[panels * GaussLegendre.POINTS];
    double[] weights = new double[eigenvalues.length];
    for (int panel = 0; panel < panels; panel++) {
      double from = edge.applyAsDouble(panel);
      double width = edge.applyAsDouble(panel + 1) - from;
      for (int k = 0; k < GaussLegendre.POINTS; k++) {
        double t = from + width * GaussLegendre.node(k);
        eigenvalues[panel * GaussLegendre.POINTS + k] = eigenvalue.applyAsDouble(t);
        weights[panel * GaussLegendre.POINTS + k] =
            width * GaussLegendre.weight(k) * density.applyAsDouble(t);
      }
    }
    return new Spectrum(
        alpha,
        eigenvalues,
        Vectors.scaled(Math.min(1, alpha) / Vectors.sum(weights), weights),
        eigenvalue.applyAsDouble(0),
        eigenvalue.applyAsDouble(1));
  }

  /** The share of the N directions that no row sees. */
  public double nullShare() {
    return Math.max(0, 1 - alpha);
  }

  /** E_ν[f(e)], the mass at zero included. */
  public double expect(DoubleUnaryOperator function) {
    double sum = nullShare() > 0 ? nullShare() * function.applyAsDouble(0) : 0;
    for (int k = 0; k < eigenvalues.length; k++) {
      sum += weights[k] * function.applyAsDouble(eigenvalues[k]);
    }
    return sum;
  }

  /** E_ν[e]/α: the variance of an entry of A x per unit of ‖x‖²/N. */
  public double gain() {
    return expect(eigenvalue -> eigenvalue) / alpha;
  }
}
