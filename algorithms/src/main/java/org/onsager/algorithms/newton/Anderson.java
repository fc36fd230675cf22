package org.onsager.algorithms.newton;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.onsager.core.linear.Cholesky;
import org.onsager.core.linear.LinearAlgebra;
import org.onsager.core.linear.Vectors;

/**
 * Extrapolates a fixed-point iteration x ↦ T(x) to the affine combination of its recent values
 * whose steps T(x) − x cancel best.
 */
final class Anderson {
  private static final int DEPTH = 6;

  private final LinearAlgebra algebra;
  private final List<double[]> values = new ArrayList<>();
  private final List<double[]> steps = new ArrayList<>();

  Anderson(LinearAlgebra algebra) {
    this.algebra = algebra;
  }

  void clear() {
    values.clear();
    steps.clear();
  }

  /** Records one value and its step. The steps may be scaled, each coordinate always alike. */
  void add(double[] value, double[] step) {
    if (values.size() == DEPTH) {
      values.remove(0);
      steps.remove(0);
    }
    values.add(value);
    steps.add(step);
  }

  /** Empty before the second value. */
  Optional<double[]> extrapolate() {
    int count = values.size();
    if (count < 2) {
      return Optional.empty();
    }
    double[][] all = steps.toArray(double[][]::new);
    double[] last = values.get(count - 1);
    return Cholesky.ofSemidefinite(algebra.cross(all, all), algebra)
        .map(
            factor -> {
              double[] shares = factor.solve(Vectors.filled(count, 1));
              double total = Vectors.sum(shares);
              // Built from differences, so that a coordinate which rests on a knot stays exactly
              // there.
              double[] target = last.clone();
              for (int k = 0; k < count - 1; k++) {
                algebra.addScaled(shares[k] / total, Vectors.plus(values.get(k), -1, last), target);
              }
              return target;
            });
  }
}
