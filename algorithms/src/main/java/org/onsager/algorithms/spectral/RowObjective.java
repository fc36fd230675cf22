package org.onsager.algorithms.spectral;

import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import org.onsager.algorithms.resample.Scorer;
import org.onsager.core.function.Loss;
import org.onsager.core.function.Metric;
import org.onsager.core.linear.Vectors;

/** The mean loss through products with the features. A held-out row is one of weight 0. */
final class RowObjective implements Objective {
  private final Features features;
  private final Targets targets;
  private final double[] weights;
  private final boolean centred;
  private final double intercept;
  private final Loss.Derivatives derivatives;

  /**
   * The last few images, by the identity of their coefficients: scoring and stepping share them.
   */
  private final Deque<Image> recent = new ArrayDeque<>();

  private record Image(double[] coefficients, double[] values) {}

  /**
   * For one set of weights.
   *
   * @param centred whether to centre the features on these rows
   */
  RowObjective(Features features, Targets targets, double[] weights, boolean centred) {
    this.features = features;
    this.targets = targets;
    this.weights = weights;
    this.centred = centred;
    this.intercept = targets.intercept().applyAsDouble(weights);
    this.derivatives = targets.loss().derivatives().orElseThrow();
  }

  double[] weights() {
    return weights;
  }

  private double[] image(double[] coefficients) {
    for (Image image : recent) {
      if (image.coefficients() == coefficients) {
        return image.values();
      }
    }
    double[] values = features.image(coefficients);
    double mean = centred ? Vectors.sum(Vectors.product(weights, values)) : 0;
    Arrays.setAll(values, i -> values[i] - mean);
    recent.addFirst(new Image(coefficients, values));
    if (recent.size() > 2) {
      recent.removeLast();
    }
    return values;
  }

  double[] links(double[] coefficients) {
    double[] image = image(coefficients);
    return Vectors.of(image.length, i -> image[i] + intercept + targets.offsets()[i]);
  }

  @Override
  public double[] gradient(double[] point) {
    double[] links = links(point);
    return features.combine(
        Vectors.of(
            links.length,
            i ->
                weights[i] == 0
                    ? 0
                    : weights[i] * derivatives.first(links[i], targets.labels()[i])));
  }

  @Override
  public double[] covariance(double[] direction) {
    return features.combine(Vectors.product(weights, image(direction)));
  }

  @Override
  public double[] curvature(double[] direction) {
    return Vectors.scaled(curvatureBound(), covariance(direction));
  }

  @Override
  public double dot(double[] a, double[] b) {
    return Vectors.sum(Vectors.product(a, features.isDual() ? image(b) : b));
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

  /**
   * A loss with no bound is taken at the most that it bends between the start and each row's best
   * fit.
   */
  @Override
  public double curvatureBound() {
    Loss loss = targets.loss();
    if (Double.isFinite(loss.curvature().upper())) {
      return loss.curvature().upper();
    }
    return Vectors.largest(
        Vectors.of(
            weights.length,
            i -> {
              double label = targets.labels()[i];
              double start = intercept + targets.offsets()[i];
              return weights[i] == 0
                  ? 0
                  : Math.max(
                      derivatives.second(start, label),
                      derivatives.second(loss.prox(start, 1e6, label), label));
            }));
  }

  @Override
  public double value(double[] coefficients) {
    return new Scorer(targets.loss(), Metric.LOSS)
        .score(links(coefficients), targets.labels(), weights)
        .value();
  }
}
