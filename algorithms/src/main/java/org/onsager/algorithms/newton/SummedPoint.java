package org.onsager.algorithms.newton;

import java.util.Arrays;
import java.util.Optional;
import java.util.function.Supplier;
import org.onsager.core.linear.Vectors;
import org.onsager.core.solver.Yardstick;

/**
 * A point known only through sums over the rows, whose Hessian comes whole.
 *
 * @param matrix gives the Hessian, which nobody changes
 * @param cost how many gradients could be computed in that time
 */
public record SummedPoint(
    double[] coefficients,
    double value,
    double[] gradient,
    Yardstick yardstick,
    Supplier<double[][]> matrix,
    double cost)
    implements SmoothObjective.Point {
  @Override
  public double[] duals() {
    return new double[0];
  }

  @Override
  public SmoothObjective.Hessian hessian() {
    return new Whole(matrix.get(), cost);
  }

  private record Whole(double[][] matrix, double cost) implements SmoothObjective.Hessian {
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
    public double blockCost(int size) {
      return cost;
    }

    @Override
    public Optional<QuadraticModel> implicit(int[] columns, double[] gradient, double[] damping) {
      return Optional.empty();
    }
  }
}
