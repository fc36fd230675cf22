package org.onsager.algorithms.newton;

import java.util.Arrays;
import org.onsager.core.function.PiecewiseQuadratic;
import org.onsager.core.linear.LinearAlgebra;
import org.onsager.core.linear.Vectors;

/**
 * Minimises a subproblem that is too large to factor. Sweeps choose the face, and conjugate
 * gradients move within it, which takes about the square root of the passes that sweeps alone
 * would.
 */
final class FaceGradients {
  private static final int MAX_ROUNDS = 100;
  private static final int MAX_SWEEPS = 12;

  /** Sweeps go on while each moves less than this share of the last. */
  private static final double QUICK_RATE = 0.6;

  private static final int MAX_STEPS = 60;
  private static final int MAX_HALVINGS = 4;

  /** The face may yet change, so each round asks only this much of it. */
  private static final double REDUCTION = 0.03;

  private FaceGradients() {}

  /** Goes on until the residual, which is the first number at the start, is below the second. */
  static void minimize(
      QuadraticModel model,
      Subproblem problem,
      PiecewiseQuadratic shape,
      double start,
      double tolerance,
      LinearAlgebra algebra) {
    double residual = start;
    for (int round = 0; round < MAX_ROUNDS; round++) {
      // Quick sweeps foretell what is left well enough, and the outer loop measures it anyway.
      if (sweep(problem, tolerance / residual)) {
        return;
      }
      double[] slopes = problem.slopes();
      residual = problem.residual(slopes);
      if (!(residual > tolerance)) {
        return;
      }

      Face face = new Face(problem, shape);
      double[] step = newtonStep(model, face, face.descent(slopes), algebra);
      double[] origin = problem.point().clone();
      for (int halvings = 0; halvings <= MAX_HALVINGS; halvings++) {
        double length = Math.scalb(1.0, -halvings);
        if (problem.moveIfBetter(
            Vectors.of(step.length, k -> face.clip(k, origin[k] + length * step[k])), slopes)) {
          break;
        }
      }
    }
  }

  /** Sweeps until the moves have shrunk to that share, and says whether they shrank quickly. */
  private static boolean sweep(Subproblem problem, double share) {
    problem.sweep();
    double first = problem.travel();
    for (int sweeps = 1; sweeps < MAX_SWEEPS; sweeps++) {
      double before = problem.travel();
      problem.sweep();
      double rate = problem.travel() / before;
      if (!(rate < QUICK_RATE)) {
        return false;
      }
      if (rate * problem.travel() < share * first) {
        break;
      }
    }
    return true;
  }

  private static double[] newtonStep(
      QuadraticModel model, Face face, double[] descent, LinearAlgebra algebra) {
    double[] bends =
        Arrays.stream(face.curvatures()).map(bend -> Double.isNaN(bend) ? 0 : bend).toArray();
    // A zero here keeps a coordinate off the face out of every direction.
    double[] inverseDiagonal =
        Vectors.of(
            bends.length,
            k -> Double.isNaN(face.curvatures()[k]) ? 0 : 1 / (model.diagonal(k) + bends[k]));
    return ConjugateGradients.solve(
        direction -> {
          double[] image = model.times(direction);
          algebra.addProduct(1, bends, direction, image);
          return image;
        },
        descent,
        inverseDiagonal,
        REDUCTION,
        MAX_STEPS,
        algebra);
  }
}
