package org.onsager.algorithms.fit;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.onsager.core.linear.LinearAlgebra;
import org.onsager.core.linear.Vectors;
import org.onsager.core.solver.Problem;

/**
 * Finds unpenalised columns that are nearly collinear. A small KKT residual then still holds, but
 * no longer pins the coefficients down.
 */
final class Conditioning {
  /** Past this ratio of eigenvalues, normal equations keep fewer than six of their 16 digits. */
  private static final double WORST_RATIO = 1e10;

  /** The eigenvalues of more columns than this would cost many times what the fit did. */
  private static final int MAX_COLUMNS = 1000;

  private Conditioning() {}

  /** Judges the columns that are free: all of them, or else those whose penalty factor is 0. */
  static boolean isPoor(Problem problem, double lambda, LinearAlgebra algebra) {
    boolean allFree = lambda == 0 || problem.penalty().regularizer().vanishesAt(lambda);
    int[] free =
        IntStream.range(0, problem.columns())
            .filter(j -> allFree || problem.penalty().factor(j) == 0)
            .toArray();
    return free.length > problem.rows()
        || (free.length > 1
            && free.length <= MAX_COLUMNS
            && isIllConditioned(
                problem
                    .design()
                    .toMatrix(algebra)
                    .selectColumns(free)
                    .gram(problem.weights(), algebra),
                algebra));
  }

  private static boolean isIllConditioned(double[][] gram, LinearAlgebra algebra) {
    double[] norms = Vectors.of(gram.length, j -> Math.sqrt(gram[j][j]));
    double[][] cosines = new double[gram.length][];
    Arrays.setAll(cosines, j -> Vectors.of(gram.length, k -> gram[j][k] / (norms[j] * norms[k])));
    double[] eigenvalues = algebra.eigenvalues(cosines);
    return eigenvalues[0] * WORST_RATIO < eigenvalues[eigenvalues.length - 1];
  }
}
