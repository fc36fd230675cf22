package org.onsager.algorithms.newton;

import java.util.Arrays;
import java.util.Optional;
import org.onsager.core.linear.Cholesky;
import org.onsager.core.linear.LinearAlgebra;
import org.onsager.core.linear.Vectors;

/** Cyclic coordinate descent, with an Anderson extrapolation after every few sweeps. */
final class CyclicDescent {
  private static final int SWEEPS_PER_ROUND = 6;
  private static final int MOST_ROUNDS = 200;

  private CyclicDescent() {}

  static void minimize(Subproblem problem, double tolerance, LinearAlgebra algebra) {
    double[][] points = new double[SWEEPS_PER_ROUND][];
    for (int round = 0; round < MOST_ROUNDS; round++) {
      for (int sweep = 0; sweep < SWEEPS_PER_ROUND; sweep++) {
        problem.sweep();
        points[sweep] = problem.point().clone();
      }
      double[] slopes = problem.slopes();
      if (!(problem.residual(slopes) > tolerance)) {
        return;
      }
      extrapolate(points, algebra).ifPresent(target -> problem.moveIfBetter(target, slopes));
    }
    problem.sweep();
  }

  /** The affine combination of the points whose steps cancel best. */
  private static Optional<double[]> extrapolate(double[][] points, LinearAlgebra algebra) {
    int count = points.length - 1;
    double[][] steps = new double[count][];
    Arrays.setAll(steps, k -> Vectors.plus(points[k + 1], -1, points[k]));
    return Cholesky.ofSemidefinite(algebra.cross(steps, steps), algebra)
        .map(
            factor -> {
              double[] shares = factor.solve(Vectors.filled(count, 1));
              double total = Vectors.sum(shares);
              // Built from differences, so that a coordinate which rests on a knot stays exactly
              // there.
              double[] target = points[count].clone();
              for (int k = 0; k < count - 1; k++) {
                algebra.addScaled(
                    shares[k] / total, Vectors.plus(points[k + 1], -1, points[count]), target);
              }
              return target;
            });
  }
}
