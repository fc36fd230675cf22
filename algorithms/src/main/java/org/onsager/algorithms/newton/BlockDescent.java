package org.onsager.algorithms.newton;

import java.util.Arrays;
import org.onsager.core.linear.Cholesky;
import org.onsager.core.linear.LinearAlgebra;
import org.onsager.core.linear.Vectors;
import org.onsager.core.solver.Penalty;

/**
 * Minimises a subproblem whose penalty has blocks. Sweeps choose which blocks and entries are in
 * use, and Newton steps on those deal with the conditioning.
 */
record BlockDescent(QuadraticModel model, Subproblem problem, LinearAlgebra algebra) {
  private static final int MAX_ROUNDS = 100;
  private static final int SWEEPS_PER_ROUND = 2;
  private static final int MAX_HALVINGS = 12;

  /**
   * Conjugate gradients get so many rounds, on more than so many coefficients, before a
   * factorisation.
   */
  private static final int ITERATIVE_ROUNDS = 3;

  private static final int SMALL = 100;
  private static final int MAX_STEPS = 40;
  private static final double REDUCTION = 0.02;

  void minimize(double tolerance) {
    if (problem.penalty().blockRegularizer().ties(new double[1]).isPresent()) {
      new ClusterSteps(model, problem, algebra).minimize(tolerance);
      return;
    }
    for (int round = 0; round < MAX_ROUNDS; round++) {
      for (int sweep = 0; sweep < SWEEPS_PER_ROUND; sweep++) {
        problem.sweep();
      }
      double[] slopes = problem.slopes();
      if (!(problem.residual(slopes) > tolerance)) {
        return;
      }

      BlockFace face =
          BlockFace.of(problem.penalty(), problem.lambda(), problem.point(), () -> slopes, algebra);
      double[] descent =
          Vectors.scaled(-1, Vectors.plus(Vectors.select(slopes, face.free()), 1, face.gradient()));
      double[] step =
          model instanceof BlockModel stored
                  && (round >= ITERATIVE_ROUNDS || descent.length <= SMALL)
              ? factored(stored, face, descent)
              : iterated(face, descent);
      search(Vectors.spread(step, face.free(), slopes.length), slopes);
    }
  }

  private double[] factored(BlockModel stored, BlockFace face, double[] descent) {
    int[] free = face.free();
    double[][] hessian =
        Vectors.table(free.length, k -> Vectors.select(stored.column(free[k]), free));
    face.addTo(hessian);
    return Cholesky.ofSemidefinite(hessian, algebra)
        .map(factor -> factor.solve(descent))
        .orElse(new double[free.length]);
  }

  private double[] iterated(BlockFace face, double[] descent) {
    int[] free = face.free();
    double[] diagonal = Arrays.stream(free).mapToDouble(model::diagonal).toArray();
    face.addDiagonal(diagonal);
    return ConjugateGradients.solve(
        direction -> {
          double[] image =
              Vectors.select(
                  model.times(Vectors.spread(direction, free, problem.point().length)), free);
          face.addProduct(direction, image);
          return image;
        },
        descent,
        Vectors.of(free.length, k -> 1 / diagonal[k]),
        REDUCTION,
        MAX_STEPS,
        algebra);
  }

  /**
   * The face may end where an entry passes 0, so each length is also tried with such entries
   * stopped there.
   */
  private void search(double[] step, double[] slopes) {
    Penalty penalty = problem.penalty();
    double[] origin = problem.point().clone();
    for (int halvings = 0; halvings <= MAX_HALVINGS; halvings++) {
      double length = Math.scalb(1.0, -halvings);
      double[] through =
          Vectors.of(step.length, k -> penalty.clip(k, origin[k] + length * step[k]));
      double[] stopped =
          Vectors.of(
              step.length,
              k -> through[k] * origin[k] < 0 && penalty.factor(k) > 0 ? 0 : through[k]);
      if (problem.moveIfBetter(through, slopes)
          || (!Arrays.equals(through, stopped) && problem.moveIfBetter(stopped, slopes))) {
        return;
      }
    }
  }
}
