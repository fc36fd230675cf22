package org.onsager.algorithms.newton;

import java.util.Arrays;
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
    return Arrays.stream(columns)
        .skip(from)
        .mapToObj(j -> Vectors.select(matrix[j], columns))
        .toArray(double[][]::new);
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
