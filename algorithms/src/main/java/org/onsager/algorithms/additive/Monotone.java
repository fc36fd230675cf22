package org.onsager.algorithms.additive;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.onsager.core.linear.Cholesky;
import org.onsager.core.linear.LinearAlgebra;
import org.onsager.core.linear.Vectors;

/**
 * The optimum under the {@link Rises} of the monotone inputs, by the spectral projected gradient in
 * the metric of the blocks' Hessians B. A projection is Lawson and Hanson's method on its dual,
 * which takes up the most violated constraint each time.
 */
final class Monotone {
  private static final int MAX_CONSTRAINTS = 2000;

  private final Posterior posterior;
  private final List<Rises> inputs;

  /** The constraints c that hold with equality, B⁻¹c of each, and the factor of their products. */
  private final List<double[]> normals = new ArrayList<>();

  private final List<double[]> images = new ArrayList<>();
  private final Cholesky products;
  private double[] multipliers = new double[0];

  /** A violation of the link's size that does not matter. */
  private final double slack;

  /** The coefficients, and twice what is left to gain there. */
  record Optimum(double[] coefficients, double decrement) {}

  Monotone(Posterior posterior, List<Rises> inputs, double slack, LinearAlgebra algebra) {
    this.posterior = posterior;
    this.inputs = inputs;
    this.slack = slack;
    this.products = Cholesky.empty(algebra);
  }

  Optimum from(double[] start, double tolerance, int steps) {
    Posterior.Point point = posterior.at(project(start));
    double length = 1;
    for (int step = 0; ; step++) {
      double[] gradient = posterior.gradient(point);
      double[] direction =
          Vectors.plus(
              project(Vectors.plus(point.coefficients(), -length, posterior.solve(gradient))),
              -1,
              point.coefficients());
      double fall = -Basis.dot(gradient, direction);
      Optional<Posterior.Point> next =
          fall <= tolerance * length || step == steps
              ? Optional.empty()
              : posterior.search(point, direction, fall);
      if (next.isEmpty()) {
        return new Optimum(point.coefficients(), Math.max(0, fall / length));
      }
      double[] change = Vectors.plus(posterior.gradient(next.get()), -1, gradient);
      double spectral =
          Basis.dot(Vectors.plus(next.get().coefficients(), -1, point.coefficients()), change)
              / Basis.dot(change, posterior.solve(change));
      length = spectral > 0 ? Math.min(spectral, 1e3) : 1;
      point = next.get();
    }
  }

  private double[] project(double[] target) {
    for (int added = 0; ; added++) {
      settle(target);
      double[] nearest = target.clone();
      IntStream.range(0, multipliers.length)
          .forEach(k -> Basis.addScaled(multipliers[k], images.get(k), nearest));
      double[][] tables = posterior.tables(nearest)[0];
      Optional<Rises.Rise> worst =
          inputs.stream()
              .flatMap(input -> input.at(tables).stream())
              .min(Comparator.comparingDouble(Rises.Rise::value))
              .filter(rise -> rise.value() < -slack);
      if (worst.isEmpty() || added == MAX_CONSTRAINTS) {
        return nearest;
      }
      double[] normal = worst.get().of().normal(worst.get(), posterior);
      double[] image = posterior.solve(normal);
      normals.add(normal);
      images.add(image);
      double[] column = normals.stream().mapToDouble(other -> Basis.dot(other, image)).toArray();
      products.append(column, 1e-12 * column[column.length - 1]);
      multipliers = Vectors.append(multipliers, 0);
    }
  }

  /** Solves for the multipliers, and drops each constraint whose own would pass 0 on the way. */
  private void settle(double[] target) {
    while (true) {
      double[] wanted =
          products.solve(
              normals.stream().mapToDouble(normal -> -Basis.dot(normal, target)).toArray());
      int first = -1;
      double share = 1;
      for (int k = 0; k < wanted.length; k++) {
        if (wanted[k] < 0 && multipliers[k] / (multipliers[k] - wanted[k]) <= share) {
          first = k;
          share = multipliers[k] / (multipliers[k] - wanted[k]);
        }
      }
      if (first < 0) {
        multipliers = wanted;
        return;
      }
      int dropped = first;
      double[] moved = Vectors.plus(Vectors.scaled(1 - share, multipliers), share, wanted);
      multipliers = Vectors.of(moved.length - 1, k -> Math.max(0, moved[k < dropped ? k : k + 1]));
      normals.remove(dropped);
      images.remove(dropped);
      products.remove(dropped);
    }
  }
}
