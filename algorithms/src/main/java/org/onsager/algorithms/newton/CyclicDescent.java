package org.onsager.algorithms.newton;

import org.onsager.core.linear.LinearAlgebra;
import org.onsager.core.linear.Vectors;
import org.onsager.core.numerics.Anderson;

/** Cyclic coordinate descent, with an Anderson extrapolation after every few sweeps. */
final class CyclicDescent {
  private static final int SWEEPS_PER_ROUND = 6;
  private static final int MAX_ROUNDS = 200;

  private CyclicDescent() {}

  static void minimize(Subproblem problem, double tolerance, LinearAlgebra algebra) {
    for (int round = 0; round < MAX_ROUNDS; round++) {
      Anderson anderson = new Anderson(SWEEPS_PER_ROUND, ProximalNewton.MIN_NOVELTY, algebra);
      problem.sweep();
      for (int sweep = 1; sweep < SWEEPS_PER_ROUND; sweep++) {
        double[] before = problem.point().clone();
        problem.sweep();
        anderson.add(problem.point().clone(), Vectors.plus(problem.point(), -1, before));
      }
      double[] slopes = problem.slopes();
      if (!(problem.residual(slopes) > tolerance)) {
        return;
      }
      anderson.extrapolate().ifPresent(target -> problem.moveIfBetter(target, slopes));
    }
    problem.sweep();
  }
}
