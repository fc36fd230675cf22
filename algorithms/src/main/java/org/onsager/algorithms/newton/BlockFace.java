package org.onsager.algorithms.newton;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.onsager.core.function.BlockRegularizer;
import org.onsager.core.linear.LinearAlgebra;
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
  private record Bend(int[] positions, BlockCurvature curvature) {}

  /**
   * The face of λ times the penalty, which has blocks, at a point where the loss has this gradient.
   * A kink that holds coefficients together, as at a tie, counts as a very stiff direction.
   */
  public static BlockFace of(
      Penalty penalty,
      double lambda,
      double[] point,
      Supplier<double[]> gradient,
      LinearAlgebra algebra) {
    BlockRegularizer shape = penalty.blockRegularizer();
    if (shape.hasKinksOnlyAtZero()) {
      return new BlockFace(
          penalty,
          lambda,
          point,
          (block, strength) ->
              BlockCurvature.declared(shape, strength, Vectors.select(point, block)));
    }
    double[] slopes = gradient.get();
    return new BlockFace(
        penalty,
        lambda,
        point,
        (block, strength) ->
            BlockCurvature.measured(
                shape,
                strength,
                Vectors.select(point, block),
                Vectors.select(slopes, block),
                algebra));
  }

  private BlockFace(
      Penalty penalty,
      double lambda,
      double[] point,
      BiFunction<int[], Double, BlockCurvature> curvatures) {
    this.free = free(penalty, lambda, point);
    this.gradient = new double[free.length];
    Stream.concat(
            penalty.blocks().stream(),
            Arrays.stream(free).filter(j -> penalty.blockOf(j) < 0).mapToObj(j -> new int[] {j}))
        .forEach(
            block -> add(block, penalty, lambda * penalty.factor(block[0]), point, curvatures));
  }

  /** The coefficients that rest neither at a penalised 0 nor on a bound. */
  static int[] free(Penalty penalty, double lambda, double[] point) {
    return Vectors.where(
        point.length,
        j -> !penalty.isAtBound(j, point[j]) && (point[j] != 0 || lambda * penalty.factor(j) == 0));
  }

  private void add(
      int[] block,
      Penalty penalty,
      double strength,
      double[] point,
      BiFunction<int[], Double, BlockCurvature> curvatures) {
    double[] values = Vectors.select(point, block);
    int[] moving = Vectors.support(values);
    if (strength == 0 || moving.length == 0) {
      return;
    }
    int[] positions = Arrays.stream(moving).map(k -> Arrays.binarySearch(free, block[k])).toArray();
    double[] slopes = penalty.blockRegularizer().gradient(values);

    for (int k = 0; k < moving.length; k++) {
      gradient[positions[k]] = strength * slopes[moving[k]];
    }
    bends.add(new Bend(positions, curvatures.apply(block, strength)));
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

  /** How many flat directions of the Hessian its diagonal does not show. */
  public int rays() {
    return bends.stream().mapToInt(bend -> bend.curvature().rays()).sum();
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
          visitor.visit(positions[k], positions[l], bend.curvature().entries()[k][l]);
        }
      }
    }
  }
}
