package org.onsager.algorithms.inference;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.onsager.core.linear.LinearAlgebra;
import org.onsager.core.linear.Matrix;
import org.onsager.core.linear.Vectors;

/**
 * The variance of the score wᵀg′ in a direction w = Av. It is the larger of the sandwich Σᵢ
 * wᵢ²g′ᵢ²/(1 − ℓᵢ), with leverages ℓ, and the model's φ·vᵀGv. The first survives a wrong variance,
 * and the second a column that only a few rows inform, whose residuals may all happen to be small.
 */
final class Noise {
  private static final double MAX_LEVERAGE = 0.99;

  private final LocalModel model;

  /** By output and row: the weighted g′/√(1 − ℓ), over the root of the row's observations. */
  private final double[][] scores;

  private final double[] dispersions;
  private final double[] freedoms;

  /** For a fit that has moved these coefficients. */
  Noise(LocalModel model, int[] free) {
    Observations observations = model.loss.observations;
    this.model = model;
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

  double freedom(int output) {
    return freedoms[output];
  }

  /** φ·vᵀGv, for a direction that is mainly in this output. */
  double modelled(int output, double form) {
    return dispersions[output] * form;
  }

  /** The sandwich for each of several directions v. */
  double[] sandwiches(double[][] directions, LinearAlgebra algebra) {
    double[][] sums = new double[directions.length][model.loss.weights.length];
    for (int k = 0; k < model.loss.outputs; k++) {
      int output = k;
      double[][] parts =
          Arrays.stream(directions).map(v -> model.loss.part(v, output)).toArray(double[][]::new);
      int[] used = IntStream.range(0, model.loss.width).filter(j -> isUsed(parts, j)).toArray();
      if (used.length > 0) {
        Matrix columns = model.loss.matrix.selectColumns(used);
        double[][] images =
            columns.timesEach(
                Arrays.stream(parts).map(v -> Vectors.select(v, used)).toArray(double[][]::new),
                algebra);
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
