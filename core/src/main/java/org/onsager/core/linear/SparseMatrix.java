package org.onsager.core.linear;

import java.util.Arrays;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.ojalgo.structure.Access2D;

/** A matrix that stores the non-zero entries of each column. No operation makes it dense. */
public final class SparseMatrix implements Matrix {
  private final int rows;
  private final SparseColumn[] columns;

  SparseMatrix(int rows, SparseColumn[] columns) {
    this.rows = rows;
    this.columns = columns;
  }

  /** Collects entries in any order. */
  public static SparseBuilder builder() {
    return new SparseBuilder();
  }

  /** Copies the non-zero entries of an ojAlgo matrix. */
  public static SparseMatrix copyOf(Access2D<?> matrix) {
    SparseBuilder builder = builder();
    matrix
        .nonzeros()
        .forEachRemaining(
            entry -> builder.add((int) entry.row(), (int) entry.column(), entry.doubleValue()));
    return builder.build(matrix.getRowDim(), matrix.getColDim());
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
    return Arrays.stream(columns).mapToLong(SparseColumn::count).sum();
  }

  @Override
  public double[] column(int index) {
    double[] values = Vectors.filled(rows, columns[index].background());
    columns[index].addTo(1, values);
    return values;
  }

  @Override
  public Entries entries(int column) {
    return columns[column];
  }

  @Override
  public double[] times(double[] x, LinearAlgebra algebra) {
    double background = 0;
    for (int j = 0; j < columns.length; j++) {
      background += x[j] * columns[j].background();
    }
    double[] result = Vectors.filled(rows, background);
    for (int j = 0; j < columns.length; j++) {
      if (x[j] != 0) {
        columns[j].addTo(x[j], result);
      }
    }
    return result;
  }

  @Override
  public double[] transposeTimes(double[] r, LinearAlgebra algebra) {
    double total = Vectors.sum(r);
    double[] result = new double[columns.length];
    for (int j = 0; j < columns.length; j++) {
      result[j] = columns[j].dot(r) + columns[j].background() * total;
    }
    return result;
  }

  @Override
  public double[] columnSquares(double[] weights, LinearAlgebra algebra) {
    double total = Vectors.sum(weights);
    double[] squares = new double[columns.length];
    for (int j = 0; j < columns.length; j++) {
      SparseColumn column = columns[j];
      double elsewhere = total;
      for (int k = 0; k < column.count(); k++) {
        double weight = weights[column.row(k)];
        squares[j] += weight * column.value(k) * column.value(k);
        elsewhere -= weight;
      }
      squares[j] += Math.max(0, elsewhere) * column.background() * column.background();
    }
    return squares;
  }

  @Override
  public SparseMatrix selectColumns(int[] indices) {
    return mapColumns(indices.length, k -> columns[indices[k]], rows);
  }

  @Override
  public SparseMatrix selectRows(int[] indices) {
    if (indices.length == rows) {
      return this;
    }
    int[] positions = new int[rows];
    Arrays.fill(positions, -1);
    for (int k = 0; k < indices.length; k++) {
      positions[indices[k]] = k;
    }
    return mapColumns(columns.length, j -> columns[j].select(positions), indices.length);
  }

  @Override
  public SparseMatrix standardized(double[] centres, double[] scales) {
    return mapColumns(
        columns.length, j -> columns[j].standardized(centres[j], scales[j], rows), rows);
  }

  @Override
  public SparseMatrix withOnes() {
    SparseColumn ones = new SparseColumn(new int[0], new double[0], 1);
    return mapColumns(columns.length + 1, j -> j < columns.length ? columns[j] : ones, rows);
  }

  private static SparseMatrix mapColumns(int count, IntFunction<SparseColumn> column, int rows) {
    SparseColumn[] result = new SparseColumn[count];
    Arrays.setAll(result, column);
    return new SparseMatrix(rows, result);
  }

  @Override
  public double[][] gram(double[] weights, LinearAlgebra algebra) {
    return gramColumns(IntStream.range(0, columns.length).toArray(), weights, algebra);
  }

  @Override
  public double[][] gramColumns(int[] indices, double[] weights, LinearAlgebra algebra) {
    double[][] result = new double[indices.length][];
    algebra.forEach(
        indices.length,
        k -> result[k] = transposeTimes(Vectors.product(weights, column(indices[k])), algebra));
    return result;
  }

  /** With A = S + 1bᵀ, this is S W Sᵀ + m1ᵀ + 1mᵀ + bᵀWb·11ᵀ, where m = S W b. */
  @Override
  public double[][] rowGram(double[] weights, LinearAlgebra algebra) {
    double[][] result = new double[rows][rows];
    double[] mixed = new double[rows];
    double constant = 0;
    for (int j = 0; j < columns.length; j++) {
      SparseColumn column = columns[j];
      for (int k = 0; k < column.count(); k++) {
        column.addTo(weights[j] * column.values()[k], result[column.row(k)]);
      }
      column.addTo(weights[j] * column.background(), mixed);
      constant += weights[j] * column.background() * column.background();
    }
    for (int i = 0; i < rows; i++) {
      for (int k = 0; k < rows; k++) {
        result[i][k] += mixed[i] + mixed[k] + constant;
      }
    }
    return result;
  }

  @Override
  public Combination combination(double[] weights, LinearAlgebra algebra) {
    return new SparseCombination(weights, algebra);
  }

  /** Keeps the backgrounds' share of the sum as one number, so that no step touches every row. */
  private final class SparseCombination implements Combination {
    private final double[] weights;
    private final double[] columnTotals;
    private final double[] weightedStored = new double[rows];
    private double storedTotal;
    private double background;
    private final double totalWeight;

    SparseCombination(double[] weights, LinearAlgebra algebra) {
      this.weights = weights;
      this.columnTotals = transposeTimes(weights, algebra);
      this.totalWeight = Vectors.sum(weights);
    }

    @Override
    public void add(int index, double amount) {
      SparseColumn column = columns[index];
      int[] indices = column.rows();
      double[] values = column.values();
      for (int k = 0; k < indices.length; k++) {
        weightedStored[indices[k]] += amount * values[k] * weights[indices[k]];
      }
      storedTotal += amount * (columnTotals[index] - column.background() * totalWeight);
      background += amount * column.background();
    }

    @Override
    public double dot(int index) {
      SparseColumn column = columns[index];
      return column.dot(weightedStored)
          + column.background() * storedTotal
          + background * columnTotals[index];
    }
  }
}
