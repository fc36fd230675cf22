package org.onsager.algorithms.spectral;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.onsager.core.linear.LinearAlgebra;
import org.onsager.core.linear.Vectors;

/**
 * K c without a pass over K, for the iterates of a quadratic loss. They lie in the Krylov space of
 * WK and the first gradient. A smooth kernel's spectrum falls so fast that hundreds of them need,
 * to rounding, only a few dozen of that space's Lanczos vectors qₖ, and then K c = Σₖ ⟨qₖ, c⟩·K qₖ.
 * The inner product has the weights W⁻¹, in which WK is symmetric.
 *
 * <p>Nothing is assumed of c: one that the vectors do not span is multiplied by K as usual.
 */
final class KrylovSpace {
  /** A vector comes into use once it has this share of an iterate. */
  private static final double MIN_SHARE = 1e-11;

  /**
   * Rounding takes an iterate out of the span, by about 1e-17·t² after t accelerated steps. That
   * part is orthogonal to the strong eigenvectors, so its image is smaller still.
   */
  private static final double MAX_OUTSIDE = 1e-8;

  private final KernelFeatures features;
  private final double[] weights;
  private final double[] metric;
  private final int capacity;
  private final Consumer<KrylovSpace> extender;
  private final LinearAlgebra algebra;
  private final List<double[]> basis = new ArrayList<>();
  private final List<double[]> images = new ArrayList<>();

  /**
   * Random, and orthogonal to the vectors in use and the next. Its product with a vector is normal,
   * with the length of the part outside them as its deviation.
   */
  private final double[] probe;

  /** Images may be computed ahead of their use, which must not change any result. */
  private int used;

  /**
   * Starts from the gradient at zero.
   *
   * @param weights W, with 0 for a held-out row
   * @param capacity the most vectors to keep
   * @param extender has {@link #extend} called, on this space and maybe others
   */
  KrylovSpace(
      KernelFeatures features,
      double[] weights,
      double[] gradient,
      int capacity,
      Consumer<KrylovSpace> extender,
      LinearAlgebra algebra) {
    this.features = features;
    this.weights = weights;
    this.capacity = capacity;
    this.extender = extender;
    this.algebra = algebra;
    // Held-out rows count too, so that the probe sees a coefficient there.
    double[] inverses = Vectors.of(weights.length, i -> 1 / (weights[i] > 0 ? weights[i] : 1));
    this.metric = inverses;
    SplittableRandom random = new SplittableRandom(0);
    this.probe = Vectors.of(weights.length, i -> random.nextGaussian() / Math.sqrt(inverses[i]));
    append(gradient.clone());
    deflateProbe();
  }

  /** K c, as a new array, for at most one pass over K. */
  double[] image(double[] coefficients) {
    double[] weighted = Vectors.product(metric, coefficients);
    double length = Math.sqrt(algebra.dot(weighted, coefficients));
    if (!isSpanned(weighted, length)) {
      return features.image(coefficients);
    }
    if (needsNext(weighted, MIN_SHARE * length)) {
      if (used == capacity) {
        return features.image(coefficients);
      }
      if (used == images.size()) {
        extender.accept(this);
      }
      used++;
      deflateProbe();
    }
    return combine(first(images, used), weighted, algebra);
  }

  /** Any linear map of many iterates, from its values on the basis if those are fewer. */
  double[][] map(double[][] iterates, UnaryOperator<double[][]> linear) {
    if (used == 0 || iterates.length <= used || !Arrays.stream(iterates).allMatch(this::isInUse)) {
      return linear.apply(iterates);
    }
    double[][] onBasis = linear.apply(first(basis, used));
    double[][] values = new double[iterates.length][];
    LinearAlgebra serial = algebra.serial();
    algebra.forEach(
        values.length,
        k -> values[k] = combine(onBasis, Vectors.product(metric, iterates[k]), serial));
    return values;
  }

  private boolean isInUse(double[] coefficients) {
    double[] weighted = Vectors.product(metric, coefficients);
    double length = Math.sqrt(algebra.dot(weighted, coefficients));
    return isSpanned(weighted, length) && !needsNext(weighted, MAX_OUTSIDE * length);
  }

  /** By the vectors in use and the next. */
  private boolean isSpanned(double[] weighted, double length) {
    return Double.isFinite(length)
        && Math.abs(algebra.dot(probe, weighted)) <= MAX_OUTSIDE * length;
  }

  private boolean needsNext(double[] weighted, double negligible) {
    return used < basis.size() && Math.abs(algebra.dot(basis.get(used), weighted)) > negligible;
  }

  private double[] combine(double[][] onBasis, double[] weighted, LinearAlgebra backEnd) {
    double[] shares = new double[used];
    backEnd.transposeTimes(first(basis, used), weighted, shares);
    double[] value = new double[used == 0 ? weighted.length : onBasis[0].length];
    backEnd.times(onBasis, shares, value);
    return value;
  }

  /** How many images are known. */
  int depth() {
    return images.size();
  }

  boolean canExtend() {
    return depth() < Math.min(capacity, basis.size());
  }

  /** The vector whose image {@link #extend} takes. */
  double[] newest() {
    return basis.get(depth());
  }

  void extend(double[] image) {
    images.add(image);
    append(Vectors.product(weights, image));
  }

  /** What a second orthogonalisation still halves was rounding, and then the space is complete. */
  private void append(double[] vector) {
    double once = orthogonalize(vector);
    double twice = orthogonalize(vector);
    if (twice > once / 2) {
      basis.add(Vectors.scaled(1 / twice, vector));
    }
  }

  private double orthogonalize(double[] vector) {
    double[][] all = first(basis, basis.size());
    double[] shares = new double[all.length];
    algebra.transposeTimes(all, Vectors.product(metric, vector), shares);
    double[] inside = new double[vector.length];
    algebra.times(all, shares, inside);
    algebra.addScaled(-1, inside, vector);
    return Vectors.norm(vector, metric);
  }

  private void deflateProbe() {
    if (used < basis.size()) {
      double[] next = basis.get(used);
      algebra.addScaled(-algebra.dot(next, Vectors.product(metric, probe)), next, probe);
    }
  }

  private static double[][] first(List<double[]> vectors, int count) {
    return vectors.subList(0, count).toArray(double[][]::new);
  }
}
