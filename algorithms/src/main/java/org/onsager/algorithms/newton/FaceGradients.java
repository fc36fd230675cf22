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
  private static final int SWEEPS_PER_ROUND = 3;
  private static final int MAX_STEPS = 60;
  private static final int MAX_HALVINGS = 4;

  /** The face may yet change, so each round asks only this much of it. */
  private static final double REDUCTION = 0.03;

  private FaceGradients() {}

  static void minimize(
      QuadraticModel model,
      Subproblem problem,
      PiecewiseQuadratic shape,
      double tolerance,
      LinearAlgebra algebra) {
    for (int round = 0; round < MAX_ROUNDS; round++) {
      for (int sweep = 0; sweep < SWEEPS_PER_ROUND; sweep++) {
        problem.sweep();
      }
      double[] slopes = problem.slopes();
      if (!(problem.residual(slopes) > tolerance)) {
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
