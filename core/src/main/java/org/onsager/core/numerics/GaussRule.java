package org.onsager.core.numerics;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.onsager.core.linear.Eigensystem;
import org.onsager.core.linear.LinearAlgebra;
import org.onsager.core.linear.Vectors;

/** A few nodes and weights that have the leading moments of a long list of them. */
public record GaussRule(double[] nodes, double[] weights) {
  /** Below this spread, what is left of the list is rounding. */
  private static final double EXHAUSTED = 1e-9;

  /**
   * The rule of at most so many points, for values that differ by about 1 or less. As Golub and
   * Welsch showed, its nodes are the eigenvalues of Lanczos's matrix for diag(values).
   */
  public static GaussRule of(double[] values, double[] weights, int points) {
    LinearAlgebra algebra = LinearAlgebra.portable();
    List<double[]> basis = new ArrayList<>();
    double[] next = Arrays.stream(weights).map(Math::sqrt).toArray();
    do {
      basis.add(Vectors.scaled(1 / Vectors.norm(next), next));
      next = Vectors.product(values, basis.get(basis.size() - 1));
      for (int pass = 0; pass < 2; pass++) {
        for (double[] direction : basis) {
          algebra.addScaled(-algebra.dot(direction, next), direction, next);
        }
      }
    } while (basis.size() < points && Vectors.norm(next) > EXHAUSTED);
    Eigensystem ritz =
        algebra.eigensystem(
            basis.stream()
                .map(direction -> Vectors.product(values, direction))
                .map(image -> Vectors.of(basis.size(), k -> algebra.dot(image, basis.get(k))))
                .toArray(double[][]::new));
    double mass = Vectors.sum(weights);
    return new GaussRule(
        ritz.values(), Vectors.of(basis.size(), k -> mass * Math.pow(ritz.vectors()[k][0], 2)));
  }
}
