package org.onsager.algorithms.spectral;

import java.util.Arrays;
import org.onsager.core.Memory;
import org.onsager.core.Numbers;
import org.onsager.core.linear.LinearAlgebra;
import org.onsager.core.linear.Vectors;

/** The whole spectrum of a matrix between rows, which only generalised cross-validation needs. */
final class Eigenvalues {
  private Eigenvalues() {}

  static void requireRoom(double size) {
    Memory.require(
        24 * size * size,
        "Finding all " + Numbers.exact(size) + " eigenvalues",
        "Stop by holdout or cv instead.");
  }

  /** Of W^½ K W^½. */
  static double[] weighted(double[][] betweenRows, double[] weights, LinearAlgebra algebra) {
    double[] roots = Arrays.stream(weights).map(Math::sqrt).toArray();
    double[][] scaled = new double[roots.length][];
    Arrays.setAll(scaled, i -> Vectors.scaled(roots[i], Vectors.product(roots, betweenRows[i])));
    return algebra.eigenvalues(scaled);
  }
}
