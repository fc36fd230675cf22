package org.onsager.algorithms.inference;

import org.onsager.core.linear.Vectors;

/**
 * The linear function Σ cₖxₖ of the coefficients of a {@link MeanLoss}. It is named after the
 * first.
 */
record Contrast(int[] coefficients, double[] weights) {
  static Contrast of(int coefficient) {
    return new Contrast(new int[] {coefficient}, new double[] {1});
  }

  static Contrast difference(int coefficient, int reference) {
    return new Contrast(new int[] {coefficient, reference}, new double[] {1, -1});
  }

  double weight(int coefficient) {
    for (int k = 0; k < coefficients.length; k++) {
      if (coefficients[k] == coefficient) {
        return weights[k];
      }
    }
    return 0;
  }

  /** Its product with a vector that has an entry for every coefficient. */
  double dot(double[] values) {
    return Vectors.sum(Vectors.product(weights, Vectors.select(values, coefficients)));
  }

  /** Its weights at these coefficients. */
  double[] on(int[] indices) {
    return Vectors.of(indices.length, k -> weight(indices[k]));
  }
}
