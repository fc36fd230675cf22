package org.onsager.algorithms.joint;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.onsager.algorithms.newton.QuadraticModel;
import org.onsager.core.Memory;
import org.onsager.core.function.JointLoss;
import org.onsager.core.linear.LinearAlgebra;
import org.onsager.core.linear.Matrix;
import org.onsager.core.linear.Vectors;

/**
 * The quadratic model of a joint loss through running products, for more coefficients than a
 * Hessian pays for. It leaves out the coupling of rows, and so bounds the true one from above.
 */
final class JointColumnModel implements QuadraticModel {
  private final Matrix columns;
  private final int[] outputOf;
  private final int[][] members;
  private final double[] damping;
  private final double[] diagonal;
  private final double[] ownSlopes;
  private final LinearAlgebra algebra;

  /** The pairs of outputs whose curvature is not zero, by the first and by the second. */
  private final List<List<Pair>> into = new ArrayList<>();

  private final List<List<Pair>> outOf = new ArrayList<>();

  /** What moving the coefficients of one output has done to the slopes of another. */
  private record Pair(int source, double[] weights, Matrix.Combination moved) {}

  /** There is a column, an output, a gradient and a damping for each coefficient. */
  JointColumnModel(
      Matrix columns,
      int[] outputOf,
      double[] weights,
      JointLoss.Point local,
      double[] gradient,
      double[] damping,
      LinearAlgebra algebra) {
    int outputs = local.slopes().length;
    Memory.require(
        32.0 * outputs * outputs * weights.length,
        "A model of " + outputs + " outputs on so many rows and columns",
        "Fit fewer at once.");
    this.columns = columns;
    this.outputOf = outputOf;
    this.members =
        IntStream.range(0, outputs)
            .mapToObj(k -> Vectors.where(outputOf.length, c -> outputOf[c] == k))
            .toArray(int[][]::new);
    this.damping = damping;
    this.diagonal = damping.clone();
    this.ownSlopes = gradient.clone();
    this.algebra = algebra;
    for (int k = 0; k < outputs; k++) {
      into.add(new ArrayList<>());
      outOf.add(new ArrayList<>());
    }
    for (int k = 0; k < outputs; k++) {
      for (int l = 0; l < outputs; l++) {
        double[] bends = Vectors.product(weights, local.curvatures(k, l));
        if (Vectors.largest(bends) > 0) {
          Pair pair = new Pair(l, bends, columns.combination(bends, algebra));
          into.get(k).add(pair);
          outOf.get(l).add(pair);
        }
      }
      double[] squares =
          columns
              .selectColumns(members[k])
              .columnSquares(Vectors.product(weights, local.curvatures(k, k)), algebra);
      algebra.addScaled(1, Vectors.spread(squares, members[k], diagonal.length), diagonal);
    }
  }

  @Override
  public double diagonal(int coordinate) {
    return diagonal[coordinate];
  }

  @Override
  public double slope(int coordinate) {
    double slope = ownSlopes[coordinate];
    for (Pair pair : into.get(outputOf[coordinate])) {
      slope += pair.moved().dot(coordinate);
    }
    return slope;
  }

  @Override
  public void move(int coordinate, double amount) {
    ownSlopes[coordinate] += damping[coordinate] * amount;
    for (Pair pair : outOf.get(outputOf[coordinate])) {
      pair.moved().add(coordinate, amount);
    }
  }

  @Override
  public double[] times(double[] direction) {
    double[][] shifts =
        Vectors.table(
            members.length,
            k ->
                columns
                    .selectColumns(members[k])
                    .times(Vectors.select(direction, members[k]), algebra));
    double[] image = Vectors.product(damping, direction);
    for (int k = 0; k < members.length; k++) {
      double[] pulls = new double[columns.rows()];
      into.get(k)
          .forEach(pair -> algebra.addProduct(1, pair.weights(), shifts[pair.source()], pulls));
      algebra.addScaled(
          1,
          Vectors.spread(
              columns.transposeTimes(members[k], pulls, algebra), members[k], image.length),
          image);
    }
    return image;
  }
}
