package org.onsager.algorithms.joint;

import java.util.Arrays;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import org.onsager.algorithms.newton.QuadraticModel;
import org.onsager.algorithms.newton.SmoothObjective;
import org.onsager.core.Memory;
import org.onsager.core.function.JointLoss;
import org.onsager.core.linear.LinearAlgebra;
import org.onsager.core.linear.Matrix;
import org.onsager.core.linear.Vectors;

/**
 * Aᵀ(D − BᵀB)A for a joint loss, put together from one weighted Gram matrix per pair of outputs.
 */
final class JointHessian implements SmoothObjective.Hessian {
  private static final int SMALL_BLOCK = 500;
  private static final int LARGE_BLOCK = 6000;

  private final Matrix matrix;
  private final double[] weights;
  private final int outputs;
  private final JointLoss.Point local;
  private final LinearAlgebra algebra;
  private final boolean coupled;
  private final Map<Integer, double[]> couplings = new ConcurrentHashMap<>();

  JointHessian(JointObjective objective, JointLoss.Point local) {
    this.matrix = objective.matrix;
    this.weights = objective.rows.weights();
    this.outputs = objective.outputs;
    this.local = local;
    this.algebra = objective.algebra;
    this.coupled = local.coupling(0, weights).length > 0;
  }

  @Override
  public double[][] block(int[] coefficients) {
    return border(coefficients, 0);
  }

  @Override
  public double[][] border(int[] coefficients, int from) {
    int width = matrix.columns();
    double[][] result = new double[coefficients.length - from][coefficients.length];
    int[][] places =
        IntStream.range(0, outputs)
            .mapToObj(
                k -> Vectors.where(coefficients.length, place -> coefficients[place] / width == k))
            .toArray(int[][]::new);
    int[] columns = Arrays.stream(coefficients).map(c -> c % width).toArray();
    for (int k = 0; k < outputs; k++) {
      for (int l = k; l < outputs && places[k].length > 0; l++) {
        double[] signed = Vectors.product(weights, local.curvatures(k, l));
        for (int sign = -1; sign <= 1 && places[l].length > 0; sign += 2) {
          add(sign, signed, places[k], places[l], columns, from, result);
        }
      }
    }
    if (coupled && result.length > 0) {
      double[][] images = new double[coefficients.length][];
      algebra.forEach(
          images.length,
          place ->
              images[place] =
                  couplings.computeIfAbsent(
                      coefficients[place],
                      c -> local.coupling(c / width, matrix.column(c % width))));
      double[][] products =
          from == 0
              ? algebra.gram(images, Vectors.filled(images[0].length, 1))
              : algebra.cross(images, Arrays.copyOfRange(images, from, images.length));
      for (int k = 0; k < result.length; k++) {
        algebra.addScaled(-1, products[k], result[k]);
        // Where the two terms cancel, rounding must not leave the diagonal below zero.
        result[k][from + k] = Math.max(result[k][from + k], 1e-15 * products[k][from + k]);
      }
    }
    return result;
  }

  /** Adds the part of one pair of outputs that comes from the rows' weights of one sign. */
  private void add(
      int sign,
      double[] signed,
      int[] first,
      int[] second,
      int[] columns,
      int from,
      double[][] result) {
    double[] sizes = Vectors.of(signed.length, i -> Math.max(0, sign * signed[i]));
    int[] both = IntStream.concat(Arrays.stream(first), Arrays.stream(second)).toArray();
    int[] union = Arrays.stream(both).map(place -> columns[place]).distinct().sorted().toArray();
    int[] fresh =
        Arrays.stream(both)
            .filter(place -> place >= from)
            .map(place -> Arrays.binarySearch(union, columns[place]))
            .distinct()
            .sorted()
            .toArray();
    if (fresh.length == 0 || Vectors.largest(sizes) == 0) {
      return;
    }
    Matrix selected = matrix.selectColumns(union);
    double[][] gram =
        fresh.length == union.length
            ? selected.gram(sizes, algebra)
            : selected.gramColumns(fresh, sizes, algebra);
    for (int side = 0; side < (first == second ? 1 : 2); side++) {
      int[] others = side == 0 ? second : first;
      int[] spots =
          Arrays.stream(others).map(place -> Arrays.binarySearch(union, columns[place])).toArray();
      for (int place : side == 0 ? first : second) {
        if (place >= from) {
          double[] entries =
              gram[Arrays.binarySearch(fresh, Arrays.binarySearch(union, columns[place]))];
          for (int k = 0; k < others.length; k++) {
            result[place - from][others[k]] += sign * entries[spots[k]];
          }
        }
      }
    }
  }

  @Override
  public double blockCost(int[] columns) {
    int size = columns.length;
    double forming = (coupled ? 2.0 : 1.5) * size * size / 2;
    double factoring = Math.pow(size, 3) / (6 * matrix.rows());
    return (forming + factoring)
        / (Matrix.PRODUCT_SPEEDUP * (outputs * (matrix.columns() + 20.0) + size));
  }

  @Override
  public Optional<QuadraticModel> implicit(
      int[] coefficients, double[] gradient, double[] damping) {
    int size = coefficients.length;
    double entries = (double) size * size;
    Matrix columns =
        matrix.selectColumns(Arrays.stream(coefficients).map(c -> c % matrix.columns()).toArray());
    boolean blockPays =
        size <= SMALL_BLOCK
            || (size <= LARGE_BLOCK
                && entries <= Math.max(4.0, outputs) * columns.storedEntries()
                && Memory.fits(64 * entries + (coupled ? 16.0 * size * weights.length : 0)));
    return blockPays
        ? Optional.empty()
        : Optional.of(
            new JointColumnModel(
                columns,
                Arrays.stream(coefficients).map(c -> c / matrix.columns()).toArray(),
                weights,
                local,
                gradient,
                damping,
                algebra));
  }
}
