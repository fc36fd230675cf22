package org.onsager.core.teacher;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.DoubleUnaryOperator;
import org.onsager.core.InvalidInputException;
import org.onsager.core.linear.Vectors;
import org.onsager.core.numerics.GaussLegendre;
import org.onsager.core.numerics.GaussRule;
import org.onsager.core.plugin.Range;

/**
 * The law of the variance ω of a matrix's columns, and how the signal lies along them: a column's
 * true coefficient is √τ(ω) times a draw from the prior. The theory averages over a short
 * quadrature rule for ω, and a simulation gives its columns the quantiles.
 */
public final class ColumnVariances {
  private static final int PANELS = 48;

  /** The theory's averages are smooth in log ω: Gauss's rule on each decade gives eight digits. */
  private static final int POINTS_PER_DECADE = 8;

  private final DoubleUnaryOperator quantile;
  private final List<Node> rule;
  private final DoubleUnaryOperator signal;
  private final double unexplained;

  /** A variance and its share of the columns. */
  public record Node(double variance, double weight) {}

  private ColumnVariances(
      DoubleUnaryOperator quantile,
      List<Node> rule,
      DoubleUnaryOperator signal,
      double unexplained) {
    this.quantile = quantile;
    this.rule = List.copyOf(rule);
    this.signal = signal;
    this.unexplained = unexplained;
  }

  /**
   * The law with this quantile function, as it is, with τ = 1.
   *
   * @param values the ascending nodes of a fine quadrature rule for the same law
   * @param weights their positive weights, which sum to 1
   */
  public static ColumnVariances ofRule(
      DoubleUnaryOperator quantile, double[] values, double[] weights) {
    if (!Range.POSITIVE.contains(Vectors.sum(Vectors.product(values, weights))) || values[0] < 0) {
      throw new InvalidInputException(
          "The columns' variances must be finite, not negative and not all zero.");
    }
    List<Node> rule = new ArrayList<>();
    for (int from = 0, to = 0; from < values.length; from = to) {
      while (to < values.length && values[to] <= 10 * values[from]) {
        to++;
      }
      addRule(rule, Arrays.copyOfRange(values, from, to), Arrays.copyOfRange(weights, from, to));
    }
    return new ColumnVariances(quantile, rule, variance -> 1, 0);
  }

  private static ColumnVariances withUnitMean(
      DoubleUnaryOperator quantile, double[] values, double[] weights) {
    double mean = Vectors.sum(Vectors.product(values, weights));
    return ofRule(
        share -> quantile.applyAsDouble(share) / mean,
        Vectors.scaled(1 / Math.abs(mean), values),
        weights);
  }

  /**
   * The law in which a share p of the variances lies below a smooth, rising function of p, scaled
   * to a mean of 1.
   */
  public static ColumnVariances ofQuantile(DoubleUnaryOperator quantile) {
    return ofCurve(quantile, quantile, t -> 1);
  }

  /**
   * The law in which the variance of rank i falls as i^(−decay), from the rank at which it is
   * {@code condition} times the last one. It is scaled to a mean of 1.
   */
  public static ColumnVariances ofPowerLaw(double condition, double decay) {
    double firstRank = Math.pow(condition, -1 / decay);
    // Few columns hold the top decades, so the rule is even in log ω and not in the share.
    return ofCurve(
        share -> Math.pow(1 - share + share * firstRank, -decay),
        t -> Math.pow(condition, t),
        t -> Math.pow(firstRank, t));
  }

  private static ColumnVariances ofCurve(
      DoubleUnaryOperator quantile, DoubleUnaryOperator variance, DoubleUnaryOperator density) {
    int points = GaussLegendre.POINTS;
    double[] places =
        Vectors.of(
            PANELS * points,
            k -> (Math.floorDiv(k, points) + GaussLegendre.node(k % points)) / PANELS);
    double[] weights =
        Vectors.of(
            places.length,
            k -> GaussLegendre.weight(k % points) * density.applyAsDouble(places[k]));
    return withUnitMean(
        quantile,
        Arrays.stream(places).map(variance).toArray(),
        Vectors.scaled(1 / Vectors.sum(weights), weights));
  }

  /** The law in which each of one or more variances is equally likely, scaled to a mean of 1. */
  public static ColumnVariances ofAtoms(double... variances) {
    double[] sorted = Arrays.stream(variances).sorted().toArray();
    return withUnitMean(
        share -> sorted[Math.min(sorted.length - 1, (int) (share * sorted.length))],
        sorted,
        Vectors.filled(sorted.length, 1.0 / sorted.length));
  }

  /** The same columns with τ in proportion to this function of ω, and E[ωτ] = 1. */
  public ColumnVariances aligned(DoubleUnaryOperator shape) {
    double power = expect(variance -> variance * shape.applyAsDouble(variance));
    return new ColumnVariances(
        quantile, rule, variance -> shape.applyAsDouble(variance) / power, 0);
  }

  /**
   * The same columns with this τ(ω). They explain the share E[ωτ] of z₀'s variance, and no more.
   */
  public ColumnVariances explaining(DoubleUnaryOperator tau) {
    double explained = expect(variance -> variance * tau.applyAsDouble(variance));
    return new ColumnVariances(quantile, rule, tau, Math.max(0, 1 - explained));
  }

  /** τ, for a column of this variance. */
  public double signal(double variance) {
    return signal.applyAsDouble(variance);
  }

  /** Whether τ is 1 for every column, so that the coefficients follow the prior itself. */
  public boolean hasEvenSignal() {
    return rule.stream().allMatch(node -> Math.abs(signal(node.variance()) - 1) < 1e-12);
  }

  /** The share of z₀'s variance that is independent of every column. */
  public double unexplained() {
    return unexplained;
  }

  /** The mean of a smooth function of ω. */
  public double expect(DoubleUnaryOperator function) {
    return rule.stream()
        .mapToDouble(node -> node.weight() * function.applyAsDouble(node.variance()))
        .sum();
  }

  /** The largest variance. */
  public double highest() {
    return quantile.applyAsDouble(1);
  }

  private static void addRule(List<Node> rule, double[] values, double[] weights) {
    if (values[0] == values[values.length - 1]) {
      rule.add(new Node(values[0], Vectors.sum(weights)));
      return;
    }
    GaussRule gauss =
        GaussRule.of(Arrays.stream(values).map(Math::log).toArray(), weights, POINTS_PER_DECADE);
    for (int k = 0; k < gauss.nodes().length; k++) {
      rule.add(new Node(Math.exp(gauss.nodes()[k]), gauss.weights()[k]));
    }
  }

  /** The quadrature rule, whose weights sum to 1. */
  public List<Node> rule() {
    return rule;
  }

  /** The variance of each of so many columns, ascending. */
  public double[] ofColumns(int columns) {
    return Vectors.of(columns, j -> quantile.applyAsDouble((j + 0.5) / columns));
  }
}
