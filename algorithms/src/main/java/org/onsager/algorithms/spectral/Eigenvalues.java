package org.onsager.algorithms.spectral;

import java.util.Arrays;
import org.onsager.core.Memory;
import org.onsager.core.Numbers;
import org.onsager.core.linear.LinearAlgebra;

/** The whole spectrum of a matrix between rows, which only generalised cross-validation needs. */
final class Eigenvalues {
  private Eigenvalues() {}

  static void requireRoom(double size) {
    Memory.require(
        24 * size * size,
        "Finding all " + Numbers.exact(size) + " eigenvalues",
        "Stop by holdout or cv instead.");
  }

  /** Of W^½ K W^½, from the lower triangle of K. */
  static double[] weighted(double[][] lower, double[] weights, LinearAlgebra algebra) {
    double[] roots = Arrays.stream(weights).map(Math::sqrt).toArray();
    double[][] scaled = new double[roots.length][roots.length];
    for (int i = 0; i < roots.length; i++) {
      for (int j = 0; j <= i; j++) {
        scaled[i][j] = roots[i] * roots[j] * lower[i][j];
        scaled[j][i] = scaled[i][j];
      }
    }
    return algebra.eigenvalues(scaled);
  }
}
