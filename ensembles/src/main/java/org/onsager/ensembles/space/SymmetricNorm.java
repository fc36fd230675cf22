package org.onsager.ensembles.space;

import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.UnaryOperator;
import org.onsager.core.NoAnswerException;
import org.onsager.core.linear.Eigensystem;
import org.onsager.core.linear.LinearAlgebra;
import org.onsager.core.linear.Vectors;

/** The largest |eigenvalue| of a symmetric operator, from its projection on a Krylov space. */
final class SymmetricNorm {
  private static final int MAX_STEPS = 150;

  /** The residual's share of the norm. The eigenvalue's error is about its square. */
  private static final double TOLERANCE = 1e-5;

  private SymmetricNorm() {}

  static double of(UnaryOperator<double[]> operator, int size, LinearAlgebra algebra) {
    List<double[]> basis = new ArrayList<>();
    double[] diagonal = new double[MAX_STEPS];
    double[] beside = new double[MAX_STEPS];
    double[] next = Vectors.gaussian(size, new SplittableRandom(0));
    for (int k = 0; k < MAX_STEPS; k++) {
      basis.add(Vectors.scaled(1 / Vectors.norm(next), next));
      next = operator.apply(basis.get(k));
      diagonal[k] = algebra.dot(next, basis.get(k));
      for (int pass = 0; pass < 2; pass++) {
        for (double[] direction : basis) {
          algebra.addScaled(-algebra.dot(direction, next), direction, next);
        }
      }
      beside[k] = Vectors.norm(next);
      Eigensystem ritz = algebra.eigensystem(tridiagonal(diagonal, beside, k + 1));
      double norm = Vectors.largest(ritz.values());
      // Either end of the spectrum may turn out to be the larger, so neither may still reach
      // beyond.
      double reach = 0;
      for (int end : new int[] {0, k}) {
        reach =
            Math.max(
                reach, Math.abs(ritz.values()[end]) + beside[k] * Math.abs(ritz.vectors()[end][k]));
      }
      if (beside[k] <= 1e-12 * norm || (k >= 10 && reach <= (1 + TOLERANCE) * norm)) {
        return norm;
      }
    }
    throw NoAnswerException.of("An operator norm had not settled after %s steps.", MAX_STEPS);
  }

  private static double[][] tridiagonal(double[] diagonal, double[] beside, int size) {
    double[][] matrix = new double[size][size];
    for (int k = 0; k < size; k++) {
      matrix[k][k] = diagonal[k];
      if (k > 0) {
        matrix[k][k - 1] = beside[k - 1];
        matrix[k - 1][k] = beside[k - 1];
      }
    }
    return matrix;
  }
}
