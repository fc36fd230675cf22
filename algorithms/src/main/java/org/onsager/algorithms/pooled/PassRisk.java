package org.onsager.algorithms.pooled;

import java.util.Arrays;
import java.util.function.Function;
import org.onsager.algorithms.newton.StoredHessian;
import org.onsager.core.linear.Vectors;

/**
 * The empirical risk of any smooth loss, each evaluation from a {@link LossPass}.
 *
 * @param weight that of the rows that are not held out
 */
record PassRisk(int heldOut, double weight, int columns, Function<LossPass.Query, double[]> ask)
    implements EmpiricalRisk {
  @Override
  public Evaluation at(double[] base) {
    double[] means =
        Vectors.scaled(1 / weight, ask.apply(new LossPass.Query(heldOut, base, false)));
    int size = base.length;
    return new Evaluation(
        means[size],
        Arrays.copyOf(means, size),
        Math.sqrt(means[size + 1]),
        Math.sqrt(means[size + 2]));
  }

  @Override
  public StoredHessian hessian(double[] base) {
    double[] triangle = ask.apply(new LossPass.Query(heldOut, base, true));
    double[][] hessian = new double[base.length][base.length];
    for (int j = 0, next = 0; j < base.length; j++) {
      for (int k = 0; k <= j; k++) {
        hessian[j][k] = triangle[next++] / weight;
        hessian[k][j] = hessian[j][k];
      }
    }
    // A pass costs its scheduling, and a Hessian's multiply-adds run about twenty times as fast as
    // a
    // gradient's.
    return new StoredHessian(hessian, 1 + columns / 40.0);
  }
}
