package org.onsager.core.filter;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.onsager.core.Memory;
import org.onsager.core.linear.LinearAlgebra;
import org.onsager.core.linear.Matrix;
import org.onsager.core.linear.Vectors;

/**
 * A matrix, copied row by row. Row i is its stored part sᵢ plus a background b that all rows share,
 * so a centred sparse matrix stays sparse.
 */
public final class MatrixRows implements RowVectors {
  /** Null if every column is stored. */
  private final int @Nullable [][] columns;

  private final double[][] values;
  private final double[] background;
  private final LinearAlgebra algebra;

  /** sᵢᵀb for each row. */
  private final double[] overlaps;

  private final double backgroundSquare;

  private MatrixRows(
      int @Nullable [][] columns, double[][] values, double[] background, LinearAlgebra algebra) {
    this.columns = columns;
    this.values = values;
    this.background = background;
    this.algebra = algebra.serial();
    this.overlaps = Vectors.of(values.length, i -> storedDot(i, background));
    this.backgroundSquare = algebra.dot(background, background);
  }

  /** Takes dense rows of this width without copying them. */
  public static MatrixRows wrap(double[][] rows, int width, LinearAlgebra algebra) {
    return new MatrixRows(null, rows, new double[width], algebra);
  }

  /** Copies the stored entries. */
  public static MatrixRows of(Matrix matrix, LinearAlgebra algebra) {
    requireRoom((matrix.isDense() ? 8.0 : 12.0) * matrix.storedEntries() + 64.0 * matrix.rows());
    if (matrix.isDense()) {
      double[][] rows = new double[matrix.rows()][matrix.columns()];
      for (int j = 0; j < matrix.columns(); j++) {
        double[] column = matrix.column(j);
        for (int i = 0; i < rows.length; i++) {
          rows[i][j] = column[i];
        }
      }
      return wrap(rows, matrix.columns(), algebra);
    }
    int[] sizes = new int[matrix.rows()];
    for (int j = 0; j < matrix.columns(); j++) {
      Matrix.Entries column = matrix.entries(j);
      for (int k = 0; k < column.count(); k++) {
        sizes[column.row(k)]++;
      }
    }
    int[][] columns = Arrays.stream(sizes).mapToObj(int[]::new).toArray(int[][]::new);
    double[][] values = Vectors.table(sizes.length, i -> new double[sizes[i]]);
    double[] background = new double[matrix.columns()];
    for (int j = matrix.columns() - 1; j >= 0; j--) {
      Matrix.Entries column = matrix.entries(j);
      background[j] = column.background();
      for (int k = 0; k < column.count(); k++) {
        int row = column.row(k);
        int place = --sizes[row];
        columns[row][place] = j;
        values[row][place] = column.value(k) - background[j];
      }
    }
    return new MatrixRows(columns, values, background, algebra);
  }

  /** Throws unless the heap has room for rows of so many bytes. */
  public static void requireRoom(double bytes) {
    Memory.require(
        bytes,
        "The copy of the rows that a stochastic filter draws from",
        "Use a filter with full gradients, such as nesterov.");
  }

  /** The same rows less this vector. They share their storage. */
  public MatrixRows minus(double[] centre) {
    return new MatrixRows(columns, values, Vectors.plus(background, -1, centre), algebra);
  }

  private double storedDot(int row, double[] vector) {
    if (columns == null) {
      return algebra.dot(values[row], vector);
    }
    double sum = 0;
    for (int k = 0; k < values[row].length; k++) {
      sum += values[row][k] * vector[columns[row][k]];
    }
    return sum;
  }

  @Override
  public double squaredNorm(int row) {
    return Math.max(
        0, algebra.dot(values[row], values[row]) + 2 * overlaps[row] + backgroundSquare);
  }

  @Override
  public Cursor at(double[] point) {
    // w = u + c·b, so that no step touches every column.
    return new Cursor() {
      private final double[] stored = point.clone();
      private double storedAlongBackground = algebra.dot(point, background);
      private double multiple;

      @Override
      public double dot(int row) {
        return storedDot(row, stored)
            + storedAlongBackground
            + multiple * (overlaps[row] + backgroundSquare);
      }

      @Override
      public void add(int row, double amount) {
        if (columns == null) {
          algebra.addScaled(amount, values[row], stored);
        } else {
          for (int k = 0; k < values[row].length; k++) {
            stored[columns[row][k]] += amount * values[row][k];
          }
        }
        storedAlongBackground += amount * overlaps[row];
        multiple += amount;
      }

      @Override
      public double[] point() {
        return Vectors.plus(stored, multiple, background);
      }
    };
  }
}
