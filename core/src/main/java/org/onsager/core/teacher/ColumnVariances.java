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
 * The law of the variance ω of a matrix's columns, scaled to a mean of 1. The theory averages over
 * a short quadrature rule for it, and a simulation gives its columns the quantiles.
 */
public final class ColumnVariances {
  private static final int PANELS = 48;

  /** The theory's averages are smooth in log ω: Gauss's rule on each decade gives eight digits. */
  private static final int POINTS_PER_DECADE = 8;

  private final DoubleUnaryOperator quantile;
  private final List<Node> rule = new ArrayList<>();

  /** A variance and its share of the columns. */
  public record Node(double variance, double weight) {}

  private ColumnVariances(DoubleUnaryOperator quantile, double[] values, double[] weights) {
    double mean = Vectors.sum(Vectors.product(values, weights));
    if (!Range.POSITIVE.contains(mean) || values[0] < 0) {
      throw new InvalidInputException(
          "The columns' variances must be finite, not negative and not all zero.");
    }
    this.quantile = share -> quantile.applyAsDouble(share) / mean;
    for (int from = 0, to = 0; from < values.length; from = to) {
      while (to < values.length && values[to] <= 10 * values[from]) {
        to++;
      }
      addRule(
          Vectors.scaled(1 / mean, Arrays.copyOfRange(values, from, to)),
          Arrays.copyOfRange(weights, from, to));
    }
  }

  /** The law in which a share p of the variances lies below a smooth, rising function of p. */
  public static ColumnVariances ofQuantile(DoubleUnaryOperator quantile) {
    int points = GaussLegendre.POINTS;
    return new ColumnVariances(
        quantile,
        Vectors.of(
            PANELS * points,
            k ->
                quantile.applyAsDouble(
                    (Math.floorDiv(k, points) + GaussLegendre.node(k % points)) / PANELS)),
        Vectors.of(PANELS * points, k -> GaussLegendre.weight(k % points) / PANELS));
  }

  /** The law in which each of one or more variances is equally likely. */
  public static ColumnVariances ofAtoms(double... variances) {
    double[] sorted = Arrays.stream(variances).sorted().toArray();
    return new ColumnVariances(
        share -> sorted[Math.min(sorted.length - 1, (int) (share * sorted.length))],
        sorted,
        Vectors.filled(sorted.length, 1.0 / sorted.length));
  }

  private void addRule(double[] values, double[] weights) {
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
    return List.copyOf(rule);
  }

  /** The variance of each of so many columns, ascending. */
  public double[] ofColumns(int columns) {
    return Vectors.of(columns, j -> quantile.applyAsDouble((j + 0.5) / columns));
  }
}
