package org.onsager.algorithms.joint;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.onsager.core.Memory;
import org.onsager.core.function.JointLoss;
import org.onsager.core.linear.LinearAlgebra;
import org.onsager.core.linear.Matrix;
import org.onsager.core.linear.Vectors;

/**
 * The entrywise products of every two of a few dense columns. Each entry of a Hessian of many
 * outputs is one of these times the curvatures of two outputs, so all are one large matrix product,
 * where a Gram matrix for each two outputs would be hundreds of small ones. The same holds for the
 * rows' forms in its inverse.
 */
final class ColumnPairs {
  /**
   * A Gram matrix, however small, costs each row about so many multiply-adds of a large product.
   */
  private static final double GRAM_OVERHEAD = 256;

  /** So many pairs of outputs make a product thick enough. */
  private static final int BATCH = 256;

  private final int width;
  private final int outputs;
  private final LinearAlgebra algebra;

  /** By {@link #index}. */
  private final double[][] products;

  ColumnPairs(Matrix matrix, int outputs, LinearAlgebra algebra) {
    this.width = matrix.columns();
    this.outputs = outputs;
    this.algebra = algebra;
    double[][] columns = Vectors.table(width, matrix::column);
    this.products = new double[count(width)][];
    for (int i = 0; i < width; i++) {
      for (int j = 0; j <= i; j++) {
        products[index(i, j)] = Vectors.product(columns[i], columns[j]);
      }
    }
  }

  /**
   * Whether all the pairs cost less than the columns of so many coefficients would by themselves.
   */
  static boolean pay(Matrix matrix, int outputs, int coefficients) {
    double width = matrix.columns();
    double pairs = width * (width + 1) / 2;
    double shared = Math.min(width, 2.0 * coefficients / outputs);
    return width < 2 * outputs
        && pairs <= shared * shared + GRAM_OVERHEAD
        && 2 * matrix.storedEntries() >= width * matrix.rows()
        && Memory.fits(16 * (pairs + BATCH) * matrix.rows() + 8 * pairs * outputs * outputs);
  }

  /** The place of two numbers, in either order, among all pairs. */
  static int index(int first, int second) {
    return count(Math.max(first, second)) + Math.min(first, second);
  }

  /** How many pairs so many things make, each with itself included. */
  static int count(int things) {
    return things * (things + 1) / 2;
  }

  /** Σᵢ wᵢ·curvatureᵢ·productᵢ, by the pair of outputs and then by the pair of columns. */
  double[][] sums(JointLoss.Point local, double[] weights) {
    double[][] weighted = Vectors.each(products, product -> Vectors.product(weights, product));
    List<double[]> sums = new ArrayList<>();
    List<double[]> batch = new ArrayList<>();
    for (int k = 0; k < outputs; k++) {
      for (int l = 0; l <= k; l++) {
        batch.add(local.curvatures(k, l));
      }
      if (batch.size() >= BATCH || k == outputs - 1) {
        sums.addAll(Arrays.asList(algebra.cross(weighted, batch.toArray(double[][]::new))));
        batch.clear();
      }
    }
    return sums.toArray(double[][]::new);
  }

  /** aᵢᵀMₖₗaᵢ by the pair of outputs and then by row, for a symmetric M on these coefficients. */
  double[][] forms(int[] coefficients, double[][] symmetric) {
    double[][] folded = new double[count(outputs)][products.length];
    for (int a = 0; a < coefficients.length; a++) {
      int output = coefficients[a] / width;
      int column = coefficients[a] % width;
      for (int b = 0; b < coefficients.length; b++) {
        int other = coefficients[b] / width;
        if (other <= output) {
          folded[index(output, other)][index(column, coefficients[b] % width)] += symmetric[a][b];
        }
      }
    }
    return algebra.product(products, folded);
  }
}
