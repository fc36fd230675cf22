package org.onsager.algorithms.newton;

import java.util.Optional;
import org.onsager.core.linear.Vectors;

/**
 * A Hessian that comes whole.
 *
 * @param matrix which nobody changes
 * @param cost how many gradients could be computed in the time that it takes
 */
public record StoredHessian(double[][] matrix, double cost) implements SmoothObjective.Hessian {
  @Override
  public double[][] block(int[] columns) {
    return border(columns, 0);
  }

  @Override
  public double[][] border(int[] columns, int from) {
    return Vectors.table(
        columns.length - from, k -> Vectors.select(matrix[columns[from + k]], columns));
  }

  @Override
  public Optional<double[][]> stored() {
    return Optional.of(matrix);
  }

  @Override
  public double blockCost(int[] columns) {
    return cost;
  }
}
