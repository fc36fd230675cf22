package org.onsager.core.linear;

import java.util.function.IntFunction;
import org.ojalgo.structure.Access2D;
import org.onsager.core.InvalidInputException;

/** A matrix that stores every entry, one array per column. */
public final class DenseMatrix implements Matrix {
  /** Enough work to be worth handing to another thread. */
  private static final int ENTRIES_PER_TASK = 1 << 18;

  /** From this many entries on, a copy costs time and memory that matter. */
  private static final int MIN_SHARED = 1 << 20;

  /** So many columns share one column of working space. */
  private static final int MIN_GROUP = 64;

  private final int rows;
  private final double[][] columns;

  private DenseMatrix(int rows, double[][] columns) {
    this.rows = rows;
    this.columns = columns;
  }

  /** Uses the arrays without copying them, so the caller must not change them afterwards. */
  public static DenseMatrix wrapColumns(int rows, double[]... columns) {
    for (int j = 0; j < columns.length; j++) {
      if (columns[j].length != rows) {
        throw InvalidInputException.of(
            "Column %s has %s entries, not %s.", j + 1, columns[j].length, rows);
      }
    }
    return new DenseMatrix(rows, columns.clone());
  }

  /** The matrix itself if it is one of these, and else a copy with every entry written out. */
  public static DenseMatrix of(Matrix matrix) {
    return matrix instanceof DenseMatrix dense
        ? dense
        : wrapColumns(matrix.rows(), Vectors.table(matrix.columns(), matrix::column));
  }

  /** Copies the rows. */
  public static DenseMatrix ofRows(double[]... rows) {
    int width = rows.length == 0 ? 0 : rows[0].length;
    double[][] columns = new double[width][rows.length];
    for (int i = 0; i < rows.length; i++) {
      if (rows[i].length != width) {
        throw InvalidInputException.of(
            "Row %s has %s entries, not %s.", i + 1, rows[i].length, width);
      }
      for (int j = 0; j < width; j++) {
        columns[j][i] = rows[i][j];
      }
    }
    return new DenseMatrix(rows.length, columns);
  }

  /** Copies an ojAlgo matrix. */
  public static DenseMatrix copyOf(Access2D<?> matrix) {
    double[][] columns = new double[matrix.getColDim()][matrix.getRowDim()];
    for (int j = 0; j < columns.length; j++) {
      for (int i = 0; i < columns[j].length; i++) {
        columns[j][i] = matrix.doubleValue(i, j);
      }
    }
    return new DenseMatrix(matrix.getRowDim(), columns);
  }

  @Override
  public int rows() {
    return rows;
  }

  @Override
  public int columns() {
    return columns.length;
  }

  @Override
  public long storedEntries() {
    return (long) rows * columns.length;
  }

  @Override
  public double[] column(int index) {
    return columns[index].clone();
  }

  @Override
  public Entries entries(int column) {
    double[] values = columns[column];
    return new Entries() {
      @Override
      public int count() {
        return values.length;
      }

      @Override
      public int row(int k) {
        return k;
      }

      @Override
      public double value(int k) {
        return values[k];
      }

      @Override
      public double background() {
        return 0;
      }
    };
  }

  @Override
  public double[] times(double[] x, LinearAlgebra algebra) {
    double[] result = new double[rows];
    algebra.times(columns, x, result);
    return result;
  }

  @Override
  public double[][] timesEach(double[][] vectors, LinearAlgebra algebra) {
    return columns.length == 0
        ? new double[vectors.length][rows]
        : algebra.product(columns, vectors);
  }

  @Override
  public double[] transposeTimes(double[] r, LinearAlgebra algebra) {
    double[] result = new double[columns.length];
    algebra.transposeTimes(columns, r, result);
    return result;
  }

  @Override
  public double[] columnSquares(double[] weights, LinearAlgebra algebra) {
    return squares(
        this, weights, algebra, (j, target) -> System.arraycopy(columns[j], 0, target, 0, rows));
  }

  /** Writes a column into an array. */
  @FunctionalInterface
  interface ColumnSource {
    void write(int column, double[] target);
  }

  static double[] squares(
      Matrix matrix, double[] weights, LinearAlgebra algebra, ColumnSource source) {
    double[] squares = new double[matrix.columns()];
    int group = Math.max(MIN_GROUP, ENTRIES_PER_TASK / Math.max(1, matrix.rows()));
    algebra.forEach(
        (squares.length + group - 1) / group,
        task -> {
          double[] values = new double[matrix.rows()];
          for (int j = task * group; j < Math.min(squares.length, (task + 1) * group); j++) {
            source.write(j, values);
            for (int i = 0; i < values.length; i++) {
              values[i] *= values[i];
            }
            squares[j] = algebra.dot(weights, values);
          }
        });
    return squares;
  }

  @Override
  public DenseMatrix selectColumns(int[] indices) {
    return mapColumns(indices.length, k -> columns[indices[k]], rows);
  }

  @Override
  public DenseMatrix selectRows(int[] indices) {
    return indices.length == rows
        ? this
        : mapColumns(columns.length, j -> Vectors.select(columns[j], indices), indices.length);
  }

  /**
   * A small matrix is copied, which keeps every digit; a large one shares what storage it safely
   * can.
   */
  @Override
  public Matrix standardized(double[] centres, double[] scales, LinearAlgebra algebra) {
    return storedEntries() < MIN_SHARED
        ? mapColumns(columns.length, j -> standardized(columns[j], centres[j], scales[j]), rows)
        : ShiftedMatrix.of(rows, columns, centres, scales, algebra);
  }

  static double[] standardized(double[] values, double centre, double scale) {
    double[] result = new double[values.length];
    standardize(values, centre, scale, result);
    return result;
  }

  static void standardize(double[] values, double centre, double scale, double[] target) {
    for (int i = 0; i < values.length; i++) {
      target[i] = (values[i] - centre) / scale;
    }
  }

  /** The arrays themselves, not to be changed. */
  double[][] storage() {
    return columns;
  }

  double[] storage(int column) {
    return columns[column];
  }

  @Override
  public DenseMatrix withOnes() {
    return mapColumns(
        columns.length + 1, j -> j < columns.length ? columns[j] : Vectors.filled(rows, 1), rows);
  }

  private static DenseMatrix mapColumns(int count, IntFunction<double[]> column, int rows) {
    return new DenseMatrix(rows, Vectors.table(count, column));
  }

  @Override
  public double[][] gram(double[] weights, LinearAlgebra algebra) {
    return algebra.gram(columns, weights);
  }

  @Override
  public double[][] rowGram(double[] weights, LinearAlgebra algebra) {
    return columns.length == 0 ? new double[rows][rows] : algebra.rowGram(columns, weights);
  }

  @Override
  public double[][] gramColumns(int[] indices, double[] weights, LinearAlgebra algebra) {
    DenseMatrix weighted =
        mapColumns(indices.length, k -> Vectors.product(weights, columns[indices[k]]), rows);
    return algebra.cross(columns, weighted.columns);
  }

  @Override
  public Combination combination(double[] weights, LinearAlgebra algebra) {
    double[] weightedSum = new double[rows];
    return new Combination() {
      @Override
      public void add(int column, double amount) {
        algebra.addProduct(amount, weights, columns[column], weightedSum);
      }

      @Override
      public double dot(int column) {
        return algebra.dot(columns[column], weightedSum);
      }
    };
  }
}
