package org.onsager.algorithms.newton;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.onsager.core.linear.Vectors;
import org.onsager.core.solver.Penalty;

/**
 * The coefficients around which a penalty with blocks is smooth, and its derivatives in them. The
 * others rest at 0 or on a bound.
 */
public final class BlockFace {
  private final int[] free;
  private final double[] gradient;
  private final List<Bend> bends = new ArrayList<>();

  /** A block of the Hessian, at these positions among the free coefficients. */
  private record Bend(int[] positions, double[][] entries) {}

  /** The face of λ times the penalty at a point. The penalty has blocks. */
  public BlockFace(Penalty penalty, double lambda, double[] point) {
    this.free =
        IntStream.range(0, point.length)
            .filter(
                j ->
                    !penalty.isAtBound(j, point[j])
                        && (point[j] != 0 || lambda * penalty.factor(j) == 0))
            .toArray();
    this.gradient = new double[free.length];
    Stream.concat(
            penalty.blocks().stream(),
            Arrays.stream(free).filter(j -> penalty.blockOf(j) < 0).mapToObj(j -> new int[] {j}))
        .forEach(block -> add(block, penalty, lambda * penalty.factor(block[0]), point));
  }

  private void add(int[] block, Penalty penalty, double strength, double[] point) {
    double[] values = Vectors.select(point, block);
    int[] moving = Vectors.support(values);
    if (strength == 0 || moving.length == 0) {
      return;
    }
    int[] positions = Arrays.stream(moving).map(k -> Arrays.binarySearch(free, block[k])).toArray();
    double[] slopes = penalty.blockRegularizer().gradient(values);
    double[][] hessian = penalty.blockRegularizer().hessian(values);
    for (int k = 0; k < moving.length; k++) {
      gradient[positions[k]] = strength * slopes[moving[k]];
    }
    bends.add(
        new Bend(
            positions,
            Arrays.stream(moving)
                .mapToObj(k -> Vectors.scaled(strength, Vectors.select(hessian[k], moving)))
                .toArray(double[][]::new)));
  }

  /** The free coefficients, ascending. Every other array here has an entry for each. */
  public int[] free() {
    return free;
  }

  double[] gradient() {
    return gradient;
  }

  /** Adds the penalty's Hessian to a matrix. */
  public void addTo(double[][] matrix) {
    forEachEntry((row, column, entry) -> matrix[row][column] += entry);
  }

  /** Adds the penalty's Hessian times a direction to an image. */
  void addProduct(double[] direction, double[] image) {
    forEachEntry((row, column, entry) -> image[row] += entry * direction[column]);
  }

  /** How many blocks have several free coefficients. */
  public int groups() {
    return (int) bends.stream().filter(bend -> bend.positions().length > 1).count();
  }

  /** Adds the diagonal of the penalty's Hessian. */
  public void addDiagonal(double[] diagonal) {
    forEachEntry((row, column, entry) -> diagonal[row] += row == column ? entry : 0);
  }

  private interface Visitor {
    void visit(int row, int column, double entry);
  }

  private void forEachEntry(Visitor visitor) {
    for (Bend bend : bends) {
      int[] positions = bend.positions();
      for (int k = 0; k < positions.length; k++) {
        for (int l = 0; l < positions.length; l++) {
          visitor.visit(positions[k], positions[l], bend.entries()[k][l]);
        }
      }
    }
  }
}
