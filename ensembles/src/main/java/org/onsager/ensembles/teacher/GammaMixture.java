package org.onsager.ensembles.teacher;

import java.util.ArrayList;
import java.util.List;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;
import org.onsager.core.teacher.Component;

/** Centred normals whose variance is a power of a gamma variable G with the mean 1. */
final class GammaMixture {
  /** The trapezium rule in u = log G has seven digits at this spacing, unless G is narrow. */
  private static final double WIDEST_SPACING = 0.55;

  /** The rule ends where the density has fallen by this much, in logarithms. */
  private static final double DEPTH = 19;

  private GammaMixture() {}

  /** The variance is factor·G^power, and its mean must be finite: shape + power &gt; 0. */
  static List<Component> of(double shape, int power, double factor) {
    double spacing = 1 / Math.hypot(1 / WIDEST_SPACING, Math.sqrt(shape));
    DoubleUnaryOperator logDensity = u -> shape * (u - Math.expm1(u));
    int first = 0;
    while (logDensity.applyAsDouble(first * spacing) > -DEPTH) {
      first--;
    }
    // Towards G = 0 the terms are geometric. They may hold most of the mean variance, so the first
    // component stands for them all.
    double rest = 1 / -Math.expm1(-shape * spacing);
    double restOfVariance = 1 / -Math.expm1(-(shape + power) * spacing);
    List<Double> weights = new ArrayList<>();
    List<Double> variances = new ArrayList<>();
    for (int k = first; k <= 0 || logDensity.applyAsDouble(k * spacing) > -2 * DEPTH; k++) {
      weights.add(Math.exp(logDensity.applyAsDouble(k * spacing)) * (k == first ? rest : 1));
      variances.add(
          factor * Math.exp(power * k * spacing) * (k == first ? restOfVariance / rest : 1));
    }
    double total = weights.stream().mapToDouble(weight -> weight).sum();
    return IntStream.range(0, weights.size())
        .mapToObj(k -> new Component(weights.get(k) / total, 0, variances.get(k)))
        .toList();
  }
}
