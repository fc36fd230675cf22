package org.onsager.algorithms.joint;

import java.util.Arrays;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.onsager.algorithms.newton.QuadraticModel;
import org.onsager.algorithms.newton.SmoothObjective;
import org.onsager.core.Memory;
import org.onsager.core.function.JointLoss;
import org.onsager.core.linear.LinearAlgebra;
import org.onsager.core.linear.Matrix;
import org.onsager.core.linear.Vectors;

/** Aᵀ(D − BᵀB)A for a joint loss. */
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

  /** The {@linkplain ColumnPairs#sums sums} of all pairs, once they have been worth forming. */
  private double @Nullable [][] sums;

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
    if (sums == null && ColumnPairs.pay(matrix, outputs, coefficients.length)) {
      sums = new ColumnPairs(matrix, outputs, algebra).sums(local, weights);
    }
    double[][] result =
        sums == null ? byGrams(coefficients, from) : lookUp(sums, coefficients, from);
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

  private double[][] lookUp(double[][] table, int[] coefficients, int from) {
    int[] outputOf = Arrays.stream(coefficients).map(c -> c / matrix.columns()).toArray();
    int[] columns = Arrays.stream(coefficients).map(c -> c % matrix.columns()).toArray();
    double[][] result = new double[coefficients.length - from][coefficients.length];
    for (int a = from; a < coefficients.length; a++) {
      for (int b = 0; b < coefficients.length; b++) {
        result[a - from][b] =
            table[ColumnPairs.index(outputOf[a], outputOf[b])][
                ColumnPairs.index(columns[a], columns[b])];
      }
    }
    return result;
  }

  /** AᵀDA from one weighted Gram matrix per pair of outputs. */
  double[][] byGrams(int[] coefficients, int from) {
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
        if (places[l].length > 0 && Math.max(last(places[k]), last(places[l])) >= from) {
          add(
              Vectors.product(weights, local.curvatures(k, l)),
              places[k],
              places[l],
              columns,
              from,
              result);
        }
      }
    }
    return result;
  }

  private static int last(int[] places) {
    return places[places.length - 1];
  }

  /**
   * Adds the part of one pair of outputs. A Gram matrix takes the rows' weights of one sign at a
   * time.
   */
  private void add(
      double[] signed, int[] first, int[] second, int[] columns, int from, double[][] result) {
    // The columns that either output uses, those of the border first, and each one's spot among
    // them.
    int[] union = new int[first.length + second.length];
    int[] spots = new int[matrix.columns()];
    Arrays.fill(spots, -1);
    int size = 0;
    int fresh = 0;
    for (boolean inBorder : new boolean[] {true, false}) {
      fresh = size;
      for (int[] places : new int[][] {first, second}) {
        for (int place : places) {
          if ((place >= from) == inBorder && spots[columns[place]] < 0) {
            spots[columns[place]] = size;
            union[size++] = columns[place];
          }
        }
      }
    }
    Matrix selected = matrix.selectColumns(Arrays.copyOf(union, size));
    for (int sign = -1; sign <= 1; sign += 2) {
      double[] sizes = Vectors.scaled(sign, signed);
      for (int i = 0; i < sizes.length; i++) {
        sizes[i] = Math.max(0, sizes[i]);
      }
      if (Vectors.largest(sizes) != 0) {
        double[][] gram =
            2 * fresh > size
                ? selected.gram(sizes, algebra)
                : selected.gramColumns(IntStream.range(0, fresh).toArray(), sizes, algebra);
        for (int side = 0; side < (first == second ? 1 : 2); side++) {
          for (int place : side == 0 ? first : second) {
            if (place >= from) {
              double[] entries = gram[spots[columns[place]]];
              for (int other : side == 0 ? second : first) {
                result[place - from][other] += sign * entries[spots[columns[other]]];
              }
            }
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
