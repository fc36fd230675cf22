package org.onsager.algorithms.spectral;

import java.util.function.UnaryOperator;
import org.onsager.core.InvalidInputException;
import org.onsager.core.kernel.Kernel;
import org.onsager.core.linear.LinearAlgebra;
import org.onsager.core.linear.Matrix;

/** The kernel between some centres and the rows of a matrix, computed a block of rows at a time. */
public final class KernelRows {
  /** Entries per block: large enough for matrix products, small enough for any heap. */
  private static final int BLOCK = 1 << 21;

  private final UnaryOperator<double[]> againstCentres;
  private final Kernel kernel;
  private final int centreCount;
  private final LinearAlgebra algebra;

  /** Takes the kernel's values for rows {@code from} onwards, one array per row. */
  public interface Visitor {
    void visit(int from, double[][] values);
  }

  public KernelRows(Kernel kernel, double[][] centres, LinearAlgebra algebra) {
    this.againstCentres = kernel.against(centres, algebra);
    this.kernel = kernel;
    this.centreCount = centres.length;
    this.algebra = algebra;
  }

  /** Rows {@code from} to {@code to − 1} as points. */
  public static double[][] points(Matrix matrix, int from, int to) {
    double[][] points = new double[to - from][matrix.columns()];
    for (int j = 0; j < matrix.columns(); j++) {
      Matrix.Entries column = matrix.entries(j);
      for (int i = 0; i < points.length && column.background() != 0; i++) {
        points[i][j] = column.background();
      }
      for (int k = firstFrom(column, from); k < column.count() && column.row(k) < to; k++) {
        points[column.row(k) - from][j] = column.value(k);
      }
    }
    return points;
  }

  private static int firstFrom(Matrix.Entries column, int row) {
    int low = 0;
    for (int high = column.count(); low < high; ) {
      int middle = (low + high) >>> 1;
      if (column.row(middle) < row) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low;
  }

  /** One array of values per point. */
  public double[][] at(double[][] points) {
    double[][] values = new double[points.length][];
    algebra.forEach(
        points.length,
        i -> {
          values[i] = againstCentres.apply(points[i]);
          if (!Double.isFinite(algebra.dot(values[i], values[i]))) {
            throw InvalidInputException.of(
                "The kernel '%s' overflows on these rows. Standardise the columns, or use a milder"
                    + " kernel.",
                kernel.spec());
          }
        });
    return values;
  }

  public void forEachBlock(Matrix rows, Visitor visitor) {
    int height = Math.max(1, BLOCK / Math.max(centreCount, rows.columns()));
    for (int from = 0; from < rows.rows(); from += height) {
      visitor.visit(from, at(points(rows, from, Math.min(rows.rows(), from + height))));
    }
  }

  /** For each vector of coefficients on the centres, its prediction for every row. */
  public double[][] times(Matrix rows, double[]... coefficients) {
    double[][] predictions = new double[coefficients.length][rows.rows()];
    forEachBlock(
        rows,
        (from, values) -> {
          double[][] block = algebra.cross(values, coefficients);
          for (int k = 0; k < block.length; k++) {
            System.arraycopy(block[k], 0, predictions[k], from, values.length);
          }
        });
    return predictions;
  }
}
