package org.onsager.algorithms.inference;

import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.onsager.core.linear.LinearAlgebra;
import org.onsager.core.linear.Matrix;
import org.onsager.core.linear.Vectors;

/**
 * The variance of the score wᵀg′ in a direction w = Av. It is the larger of the sandwich Σᵢ
 * wᵢ²g′ᵢ²/(1 − ℓᵢ), with leverages ℓ, and the model's φ·vᵀGv. The first survives a wrong variance,
 * and the second a column that only a few rows inform, whose residuals may all happen to be small.
 * Where rows depend on each other, the sandwich is that of {@link ClusteredNoise}.
 */
final class Noise {
  private static final double MAX_LEVERAGE = 0.99;

  private final LocalModel model;

  /** By output and row: the weighted g′/√(1 − ℓ), over the root of the row's observations. */
  private final double[][] scores;

  private final double[] dispersions;
  private final double[] freedoms;
  private final Optional<ClusteredNoise> clustered;

  /** For a fit that has moved these coefficients. */
  Noise(LocalModel model, int[] free, Optional<Dependence> dependence) {
    Observations observations = model.loss.observations;
    this.model = model;
    this.clustered = dependence.map(given -> new ClusteredNoise(model, free, given));
    this.scores = new double[model.loss.outputs][];
    this.dispersions =
        Vectors.filled(
            model.loss.outputs, observations.unitDispersion() ? 1 / observations.trials() : 0);
    this.freedoms = Vectors.filled(model.loss.outputs, Double.POSITIVE_INFINITY);
    for (int k = 0; k < model.loss.outputs; k++) {
      double[] leverages = model.leverages(free, k);
      double[] slopes = model.slopes[k];
      double[] counts = observations.perRow();
      scores[k] =
          Vectors.of(
              slopes.length,
              i ->
                  model.loss.weights[i]
                      * slopes[i]
                      / Math.sqrt(
                          counts[i] * (1 - Math.min(MAX_LEVERAGE, leverages[i] / counts[i]))));
      double pooled =
          Vectors.sum(Vectors.product(scores[k], scores[k])) / Vectors.sum(model.curvatures[k][k]);
      dispersions[k] = Math.max(dispersions[k], pooled);
      if (!observations.unitDispersion()) {
        freedoms[k] = Math.max(1, observations.count() - Math.rint(Vectors.sum(leverages)));
      }
    }
  }

  /**
   * A direction v.
   *
   * @param output the one that it is mainly in
   * @param form vᵀGv
   */
  record Direction(double[] vector, int output, double form) {}

  /** For each of several directions, which may share a pass over the matrix. */
  List<Spread> spreads(List<Direction> directions, LinearAlgebra algebra) {
    if (clustered.isPresent()) {
      return directions.stream()
          .map(
              each ->
                  atLeastModelled(
                      clustered
                          .get()
                          .spread(model.loss.changes(each.vector(), algebra), each.output()),
                      each))
          .toList();
    }
    double[] sandwiches =
        sandwiches(directions.stream().map(Direction::vector).toArray(double[][]::new), algebra);
    return IntStream.range(0, sandwiches.length)
        .mapToObj(
            d ->
                atLeastModelled(
                    new Spread(sandwiches[d], Double.POSITIVE_INFINITY), directions.get(d)))
        .toList();
  }

  private Spread atLeastModelled(Spread sandwich, Direction direction) {
    return new Spread(
        Math.max(sandwich.variance(), dispersions[direction.output()] * direction.form()),
        Math.min(sandwich.freedom(), freedoms[direction.output()]));
  }

  private double[] sandwiches(double[][] directions, LinearAlgebra algebra) {
    double[][] sums = new double[directions.length][model.loss.weights.length];
    for (int k = 0; k < model.loss.outputs; k++) {
      int output = k;
      double[][] parts = Vectors.each(directions, v -> model.loss.part(v, output));
      int[] used = Vectors.where(model.loss.width, j -> isUsed(parts, j));
      if (used.length > 0) {
        Matrix columns = model.loss.matrix.selectColumns(used);
        double[][] images = columns.timesEach(Vectors.selectEach(parts, used), algebra);
        for (int d = 0; d < sums.length; d++) {
          algebra.addProduct(1, model.centred(images[d]), scores[k], sums[d]);
        }
      }
    }
    return Vectors.of(sums.length, d -> algebra.dot(sums[d], sums[d]));
  }

  private static boolean isUsed(double[][] parts, int column) {
    for (double[] part : parts) {
      if (part[column] != 0) {
        return true;
      }
    }
    return false;
  }
}
