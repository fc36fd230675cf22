package org.onsager.algorithms.spectral;

import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.onsager.core.filter.FiniteSum;
import org.onsager.core.filter.MatrixRows;
import org.onsager.core.filter.RowVectors;
import org.onsager.core.function.Curvature;
import org.onsager.core.function.Loss;
import org.onsager.core.linear.Vectors;

/** The mean loss through products with the features. A held-out row is one of weight 0. */
final class RowObjective implements Objective {
  private final Features features;
  private final Targets targets;
  private final double[] weights;
  private final boolean centred;
  private final double intercept;
  private final Loss.Derivatives derivatives;
  private final Optional<KrylovSpace> krylov;
  private final Optional<FiniteSum> byRows;

  /**
   * The last few images, by the identity of their coefficients: scoring and stepping share them.
   */
  private final Deque<Image> recent = new ArrayDeque<>();

  private record Image(double[] coefficients, double[] values) {}

  /** What a stochastic filter draws from, and the seed of its draws. */
  record Sampling(RowVectors vectors, long seed) {}

  /** Offers a space that holds a filter's iterates, if there is one. */
  interface Shortcut {
    /** For these weights, at which the constant model has these weighted slopes. */
    Optional<KrylovSpace> open(double[] weights, double[] slopes);
  }

  /**
   * For one set of weights.
   *
   * @param centred whether to centre the features on these rows
   */
  RowObjective(
      Features features,
      Targets targets,
      double[] weights,
      boolean centred,
      Shortcut shortcut,
      Optional<Sampling> sampling) {
    this.features = features;
    this.targets = targets;
    this.weights = weights;
    this.centred = centred;
    this.intercept = targets.intercept().applyAsDouble(weights);
    this.derivatives = targets.loss().derivatives().orElseThrow();
    double[] starts = shifted(new double[weights.length]);
    this.krylov = shortcut.open(weights, slopes(starts));
    this.byRows = sampling.map(from -> finiteSum(from, starts));
  }

  private FiniteSum finiteSum(Sampling from, double[] starts) {
    RowVectors vectors =
        centred && from.vectors() instanceof MatrixRows rows
            ? rows.minus(features.combine(weights))
            : from.vectors();
    return new FiniteSum(vectors, derivatives, targets.labels(), starts, weights, from.seed());
  }

  @Override
  public Optional<FiniteSum> byRows() {
    return byRows;
  }

  double[] weights() {
    return weights;
  }

  private double[] image(double[] coefficients, UnaryOperator<double[]> product) {
    for (Image image : recent) {
      if (image.coefficients() == coefficients) {
        return image.values();
      }
    }
    double[] values = product.apply(coefficients);
    if (centred) {
      double mean = Vectors.sum(Vectors.product(weights, values));
      Arrays.setAll(values, i -> values[i] - mean);
    }
    recent.addFirst(new Image(coefficients, values));
    if (recent.size() > 2) {
      recent.removeLast();
    }
    return values;
  }

  double[] links(double[] coefficients) {
    return shifted(image(coefficients, krylov.isPresent() ? krylov.get()::image : features::image));
  }

  @Override
  public double[][] map(double[][] iterates, UnaryOperator<double[][]> linear) {
    return krylov.isPresent() ? krylov.get().map(iterates, linear) : linear.apply(iterates);
  }

  private double[] shifted(double[] image) {
    double[] links = Vectors.plus(image, 1, targets.offsets());
    for (int i = 0; i < links.length; i++) {
      links[i] += intercept;
    }
    return links;
  }

  private double[] slopes(double[] links) {
    double[] labels = targets.labels();
    double[] slopes = new double[links.length];
    for (int i = 0; i < slopes.length; i++) {
      slopes[i] = weights[i] == 0 ? 0 : weights[i] * derivatives.first(links[i], labels[i]);
    }
    return slopes;
  }

  @Override
  public double[] gradient(double[] point) {
    return features.combine(slopes(links(point)));
  }

  @Override
  public double[] covariance(double[] direction) {
    return features.combine(Vectors.product(weights, image(direction, features::image)));
  }

  @Override
  public double[] curvature(double[] direction) {
    return Vectors.scaled(curvatureBound(), covariance(direction));
  }

  @Override
  public double dot(double[] a, double[] b) {
    return Vectors.sum(Vectors.product(a, features.isDual() ? image(b, features::image) : b));
  }

  @Override
  public int size() {
    return features.size();
  }

  @Override
  public double intercept() {
    return intercept;
  }

  @Override
  public double[] metric() {
    return features.isDual()
        ? Arrays.stream(weights).map(weight -> weight == 0 ? 0 : 1 / weight).toArray()
        : Vectors.filled(size(), 1);
  }

  @Override
  public double curvatureBound() {
    Loss loss = targets.loss();
    if (Double.isFinite(loss.curvature().upper())) {
      return loss.curvature().upper();
    }
    return Vectors.largest(
        Vectors.of(
            weights.length,
            i ->
                weights[i] == 0
                    ? 0
                    : Curvature.reached(
                        loss, intercept + targets.offsets()[i], targets.labels()[i])));
  }

  @Override
  public double leastValue() {
    return Vectors.sum(
            Vectors.of(
                weights.length,
                i ->
                    weights[i] == 0
                        ? 0
                        : weights[i] * targets.loss().leastValue(targets.labels()[i])))
        / Vectors.sum(weights);
  }

  @Override
  public double value(double[] coefficients) {
    double[] links = links(coefficients);
    double[] labels = targets.labels();
    Loss loss = targets.loss();
    double sum = 0;
    double weight = 0;
    for (int i = 0; i < links.length; i++) {
      sum += weights[i] == 0 ? 0 : weights[i] * loss.value(links[i], labels[i]);
      weight += weights[i];
    }
    return sum / weight;
  }
}
