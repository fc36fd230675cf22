package org.onsager.core.teacher;

import java.util.Arrays;
import java.util.Optional;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.DoubleStream;
import org.onsager.core.InvalidInputException;
import org.onsager.core.linear.Vectors;
import org.onsager.core.numerics.AdaptiveRule;
import org.onsager.core.numerics.GaussLegendre;
import org.onsager.core.numerics.GoldenSection;
import org.onsager.core.plugin.Range;

/**
 * The limiting law ν of the N eigenvalues e of AᵀA, for an M × N matrix with α = M/N. It has mass
 * max(0, 1 − α) at zero; the rest, from the min(M, N) singular values, is held as a quadrature
 * rule.
 *
 * @param eigenvalues the rule's nodes
 * @param weights their weights, which sum to min(1, α)
 * @param lowest the lower end of the support of that part
 * @param highest its upper end
 * @param curve the continuous law behind the rule, if there is one
 */
public record Spectrum(
    double alpha,
    double[] eigenvalues,
    double[] weights,
    double lowest,
    double highest,
    Optional<Curve> curve) {
  /** The arguments of {@link #ofCurve}. */
  public record Curve(DoubleUnaryOperator eigenvalue, DoubleUnaryOperator density) {}

  private static final int EVEN_PANELS = 12;
  private static final int GRADED_PANELS = 22;

  /** Refuses a rule whose weights do not sum to min(1, α), or whose support is not valid. */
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

  /** A law given by its rule alone. */
  public Spectrum(
      double alpha, double[] eigenvalues, double[] weights, double lowest, double highest) {
    this(alpha, eigenvalues, weights, lowest, highest, Optional.empty());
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
    return ofCurve(alpha, new Curve(eigenvalue, density), EVEN_PANELS);
  }

  private static Spectrum ofCurve(double alpha, Curve curve, int evenPanels, double... cuts) {
    double[] edges =
        AdaptiveRule.cuts(
            Vectors.of(
                evenPanels + GRADED_PANELS + 1,
                edge ->
                    edge == 0
                        ? 0
                        : (edge > GRADED_PANELS
                                ? edge - GRADED_PANELS
                                : Math.pow(3, edge - GRADED_PANELS - 1))
                            / evenPanels),
            DoubleStream.concat(Arrays.stream(cuts), towardsASteepTop(curve, 1.0 / evenPanels))
                .toArray());
    double[] eigenvalues = new double[(edges.length - 1) * GaussLegendre.POINTS];
    double[] weights = new double[eigenvalues.length];
    for (int panel = 0; panel < edges.length - 1; panel++) {
      double width = edges[panel + 1] - edges[panel];
      for (int k = 0; k < GaussLegendre.POINTS; k++) {
        double t = edges[panel] + width * GaussLegendre.node(k);
        eigenvalues[panel * GaussLegendre.POINTS + k] = curve.eigenvalue().applyAsDouble(t);
        weights[panel * GaussLegendre.POINTS + k] =
            width * GaussLegendre.weight(k) * curve.density().applyAsDouble(t);
      }
    }
    return new Spectrum(
        alpha,
        eigenvalues,
        Vectors.scaled(Math.min(1, alpha) / Vectors.sum(weights), weights),
        curve.eigenvalue().applyAsDouble(0),
        curve.eigenvalue().applyAsDouble(1),
        Optional.of(curve));
  }

  /** A power law holds most of its mean in the last sliver of t, which then gets panels too. */
  private static DoubleStream towardsASteepTop(Curve curve, double lastWidth) {
    DoubleUnaryOperator eigenvalue = curve.eigenvalue();
    return DoubleStream.iterate(lastWidth, width -> width / 3)
        .limit(GRADED_PANELS)
        .takeWhile(width -> eigenvalue.applyAsDouble(1) > 4 * eigenvalue.applyAsDouble(1 - width))
        .map(width -> 1 - width / 3);
  }

  /** The same law with so many more panels, for a function that oscillates. */
  public Spectrum refined(int extraPanels) {
    return curve.map(law -> ofCurve(alpha, law, EVEN_PANELS + extraPanels)).orElse(this);
  }

  /** The same law with a panel ending at this eigenvalue, for a function that jumps there. */
  public Spectrum cutAt(double eigenvalue) {
    return curve
        .filter(law -> eigenvalue > lowest && eigenvalue < highest)
        .map(
            law ->
                ofCurve(
                    alpha,
                    law,
                    EVEN_PANELS,
                    GoldenSection.minimize(
                        t -> Math.abs(law.eigenvalue().applyAsDouble(t) - eigenvalue), 0, 1, 75)))
        .orElse(this);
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
