package org.onsager.algorithms.newton;

import java.util.Arrays;
import java.util.function.UnaryOperator;
import org.onsager.core.concurrent.Cancellation;
import org.onsager.core.linear.LinearAlgebra;
import org.onsager.core.linear.Vectors;

/** Conjugate gradients with a diagonal preconditioner, for a positive definite system. */
public final class ConjugateGradients {
  private ConjugateGradients() {}

  /**
   * Starts from zero, and stops once the preconditioned residual has shrunk by the given factor.
   */
  public static double[] solve(
      UnaryOperator<double[]> system,
      double[] right,
      double[] inverseDiagonal,
      double reduction,
      int mostSteps,
      LinearAlgebra algebra) {
    double[] solution = new double[right.length];
    double[] residual = right.clone();
    double[] direction = Vectors.product(residual, inverseDiagonal);
    double[] preconditioned = new double[right.length];
    double energy = algebra.dot(residual, direction);
    double enough = reduction * reduction * energy;
    for (int step = 0; step < mostSteps && energy > enough; step++) {
      Cancellation.check();
      double[] image = system.apply(direction);
      double length = energy / algebra.dot(direction, image);
      algebra.addScaled(length, direction, solution);
      algebra.addScaled(-length, image, residual);
      Arrays.fill(preconditioned, 0);
      algebra.addProduct(1, residual, inverseDiagonal, preconditioned);
      double next = algebra.dot(residual, preconditioned);
      algebra.addScaled(next / energy, direction, preconditioned);
      double[] spare = direction;
      direction = preconditioned;
      preconditioned = spare;
      energy = next;
    }
    return solution;
  }
}
