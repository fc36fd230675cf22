package org.onsager.algorithms.newton;

import java.util.Arrays;
import java.util.Optional;
import org.onsager.core.function.BlockRegularizer;
import org.onsager.core.linear.Eigensystem;
import org.onsager.core.linear.LinearAlgebra;
import org.onsager.core.linear.Vectors;

/**
 * The Hessian H of a multiple of a block's penalty, on the entries that are not zero.
 *
 * @param rays how many directions are flat, without being those of single entries
 */
record BlockCurvature(double[][] entries, int rays) {
  /** The step of a difference, as a share of the point's size. */
  private static final double SHIFT = 1e-6;

  /** A slope of the proximal map that is this near to 0 or to 1 is that, but for rounding. */
  private static final double ROUNDING = 1e-7;

  /** A proximal step that moves an optimum by no more than its error, as a share of a whole one. */
  private static final double SHORT = 1e-4;

  /** As the penalty gives it. A norm is flat along the block's own ray. */
  static BlockCurvature declared(BlockRegularizer penalty, double strength, double[] values) {
    int[] moving = Vectors.support(values);
    double[][] hessian = penalty.hessian(values);
    return new BlockCurvature(
        Arrays.stream(moving)
            .mapToObj(k -> Vectors.scaled(strength, Vectors.select(hessian[k], moving)))
            .toArray(double[][]::new),
        moving.length > 1 ? 1 : 0);
  }

  /**
   * An optimum x is the proximal point of x − t·g for any step t, where the map's slope is J = (I +
   * tH)⁻¹. A direction that would break a tie has the slope 0, and so an H that is all but
   * infinite.
   *
   * @param gradient g, that of the loss
   */
  static BlockCurvature measured(
      BlockRegularizer penalty,
      double strength,
      double[] values,
      double[] gradient,
      LinearAlgebra algebra) {
    // With both terms of one size, differences resolve the gaps in x and the slack in g alike.
    double step = Vectors.norm(values) / Vectors.norm(gradient);
    if (!Double.isFinite(step)) {
      return declared(penalty, strength, values);
    }
    // A short step restores the ties that rounding has broken.
    Optional<int[]> ties =
        penalty.ties(
            penalty.prox(Vectors.plus(values, -SHORT * step, gradient), SHORT * step * strength));
    if (ties.isPresent()) {
      return tied(ties.get(), values, 1 / (ROUNDING * step));
    }
    int[] moving = Vectors.support(values);
    double[][] slope =
        slope(
            penalty,
            Vectors.plus(values, -step, gradient),
            step * strength,
            moving,
            SHIFT * Vectors.largest(values));
    int size = moving.length;
    boolean[] flat = new boolean[size];
    int rays = 0;
    for (int k = 0; k < size; k++) {
      flat[k] = slope[k][k] > 1 - ROUNDING;
      rays -= flat[k] ? 1 : 0;
    }
    Eigensystem axes = algebra.eigensystem(slope);
    double[][] entries = new double[size][size];
    for (int a = 0; a < size; a++) {
      if (axes.values()[a] > 1 - ROUNDING) {
        rays++;
        continue;
      }
      double bend = (1 / Math.max(ROUNDING, axes.values()[a]) - 1) / step;
      double[] vector = axes.vectors()[a];
      double[] axis = Vectors.of(size, k -> flat[k] ? 0 : vector[k]);
      for (int k = 0; k < size; k++) {
        algebra.addScaled(bend * axis[k], axis, entries[k]);
      }
    }
    return new BlockCurvature(entries, Math.max(0, rays));
  }

  /** Flat where a cluster moves as one, and stiff in every direction that would split it. */
  private static BlockCurvature tied(int[] ties, double[] values, double stiffness) {
    int[] moving = Vectors.support(values);
    double[] signs = Vectors.of(moving.length, k -> Math.signum(values[moving[k]]));
    double[][] entries = new double[moving.length][moving.length];
    int rays = 0;
    for (int k = 0; k < moving.length; k++) {
      int tie = ties[moving[k]];
      int[] cluster = Vectors.where(moving.length, l -> ties[moving[l]] == tie);
      for (int l : cluster) {
        entries[k][l] = stiffness * ((k == l ? 1 : 0) - signs[k] * signs[l] / cluster.length);
      }
      rays += cluster.length > 1 && cluster[0] == k ? 1 : 0;
    }
    return new BlockCurvature(entries, rays);
  }

  /** J on these entries, by central differences, and symmetric also where one passes a kink. */
  private static double[][] slope(
      BlockRegularizer penalty, double[] point, double step, int[] moving, double shift) {
    double[][] slope = new double[moving.length][moving.length];
    for (int k = 0; k < moving.length; k++) {
      double[] unit = Vectors.unit(point.length, moving[k]);
      double[] ahead = penalty.prox(Vectors.plus(point, shift, unit), step);
      double[] behind = penalty.prox(Vectors.plus(point, -shift, unit), step);
      for (int l = 0; l < moving.length; l++) {
        double half = (ahead[moving[l]] - behind[moving[l]]) / (4 * shift);
        slope[k][l] += half;
        slope[l][k] += half;
      }
    }
    return slope;
  }
}
