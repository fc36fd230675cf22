package org.onsager.core.linear;

import java.util.Arrays;
import java.util.function.IntToDoubleFunction;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.ojalgo.structure.Access2D;
import org.onsager.core.InvalidInputException;
import org.onsager.core.concurrent.Cancellation;

/**
 * A matrix that stores the non-zero entries of each column. No operation makes it dense: a centred
 * column is its stored entries plus a background that every row shares.
 */
public final class SparseMatrix implements Matrix {
  /** Enough columns to be worth handing to another thread. */
  private static final int COLUMNS_PER_TASK = 1 << 12;

  /** A vector's entries for so many rows stay in the cache. */
  private static final int ROWS_PER_BAND = 1 << 15;

  /** A column with so many entries in a band repays the search for them. */
  private static final int ENTRIES_PER_BAND = 100;

  /** So many Gram columns are quicker by a pass each than by gathering the rows. */
  private static final int FEW_COLUMNS = 4;

  /** What it takes to bring an entry into its row, in multiply-adds. */
  private static final double GATHERING = 4;

  private final int rows;
  private final SparseColumns stored;
  private final double[] backgrounds;

  SparseMatrix(int rows, SparseColumns stored, double[] backgrounds) {
    this.rows = rows;
    this.stored = stored;
    this.backgrounds = backgrounds;
  }

  /** Collects entries in any order. */
  public static SparseBuilder builder() {
    return new SparseBuilder();
  }

  /**
   * Takes compressed sparse columns without copying them; the caller changes them no more. Column j
   * has the entries from {@code starts[j]} up to {@code starts[j + 1]}, with ascending rows.
   */
  public static SparseMatrix wrapColumns(
      int rows, int[] starts, int[] rowIndices, double[] values) {
    int columns = starts.length - 1;
    if (columns < 0
        || starts[0] != 0
        || starts[columns] != values.length
        || rowIndices.length != values.length) {
      throw new InvalidInputException(
          "The starts of the columns must run from 0 to the number of entries, each of which needs"
              + " a row and a value.");
    }
    for (int j = 0; j < columns; j++) {
      boolean valid = starts[j] <= starts[j + 1] && starts[j + 1] <= values.length;
      for (int k = starts[j], previous = -1;
          valid && k < starts[j + 1];
          previous = rowIndices[k++]) {
        valid = rowIndices[k] > previous && rowIndices[k] < rows;
      }
      if (!valid) {
        throw InvalidInputException.of(
            "The entries of column %s must have ascending rows, from 0 and below %s.", j, rows);
      }
    }
    return new SparseMatrix(
        rows,
        new SparseColumns(
            Arrays.copyOf(starts, columns),
            Arrays.copyOfRange(starts, 1, columns + 1),
            rowIndices,
            values),
        new double[columns]);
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
    return backgrounds.length;
  }

  @Override
  public long storedEntries() {
    return stored.entries();
  }

  /** Each row is gathered, and then costs the square of its length. */
  @Override
  public double gramCost() {
    double entries = (double) stored.entries();
    return entries * (GATHERING + entries / (2 * rows));
  }

  SparseColumns stored() {
    return stored;
  }

  @Override
  public double[] column(int index) {
    double[] values = Vectors.filled(rows, backgrounds[index]);
    stored.addTo(index, 1, values);
    return values;
  }

  @Override
  public Entries entries(int column) {
    int start = stored.starts()[column];
    return new Entries() {
      @Override
      public int count() {
        return stored.size(column);
      }

      @Override
      public int row(int k) {
        return stored.rows()[start + k];
      }

      @Override
      public double value(int k) {
        return stored.values()[start + k] + backgrounds[column];
      }

      @Override
      public double background() {
        return backgrounds[column];
      }
    };
  }

  @Override
  public double[] times(double[] x, LinearAlgebra algebra) {
    double[] result = Vectors.filled(rows, algebra.dot(backgrounds, x));
    int bands = bands();
    algebra.forEach(
        bands,
        band -> {
          for (int j = 0; j < x.length; j++) {
            if (x[j] != 0) {
              stored.addTo(edge(j, band, bands), edge(j, band + 1, bands), x[j], result);
            }
          }
        });
    return result;
  }

  @Override
  public double[] transposeTimes(double[] r, LinearAlgebra algebra) {
    double[] result = storedProducts(r, algebra);
    algebra.addScaled(Vectors.sum(r), backgrounds, result);
    return result;
  }

  private double[] storedProducts(double[] r, LinearAlgebra algebra) {
    int bands = bands();
    if (bands == 1) {
      return perColumn(j -> stored.dot(j, r), algebra);
    }
    double[][] parts = new double[bands][];
    algebra.forEach(
        bands,
        band ->
            parts[band] =
                Vectors.of(
                    columns(), j -> stored.dot(edge(j, band, bands), edge(j, band + 1, bands), r)));
    for (int band = 1; band < bands; band++) {
      algebra.addScaled(1, parts[band], parts[0]);
    }
    return parts[0];
  }

  /** Long columns are worked through in bands of rows, side by side. */
  private int bands() {
    long most = rows / ROWS_PER_BAND;
    return most < 2
        ? 1
        : (int)
            Math.max(
                1, Math.min(most, stored.entries() / ((long) ENTRIES_PER_BAND * columns() + 1)));
  }

  /** A column's first entry in a band. */
  private int edge(int column, int band, int bands) {
    if (band == 0 || band == bands) {
      return band == 0 ? stored.starts()[column] : stored.ends()[column];
    }
    return stored.firstFrom(column, (int) ((long) rows * band / bands));
  }

  private double[] perColumn(IntToDoubleFunction entry, LinearAlgebra algebra) {
    double[] result = new double[columns()];
    algebra.forEach(
        (result.length + COLUMNS_PER_TASK - 1) / COLUMNS_PER_TASK,
        task -> {
          int end = Math.min(result.length, (task + 1) * COLUMNS_PER_TASK);
          for (int j = task * COLUMNS_PER_TASK; j < end; j++) {
            result[j] = entry.applyAsDouble(j);
          }
        });
    return result;
  }

  @Override
  public double[] columnSquares(double[] weights, LinearAlgebra algebra) {
    double total = Vectors.sum(weights);
    return perColumn(
        j -> {
          double square = 0;
          double elsewhere = total;
          for (int k = stored.starts()[j]; k < stored.ends()[j]; k++) {
            double weight = weights[stored.rows()[k]];
            double value = stored.values()[k] + backgrounds[j];
            square += weight * value * value;
            elsewhere -= weight;
          }
          return square + Math.max(0, elsewhere) * backgrounds[j] * backgrounds[j];
        },
        algebra);
  }

  @Override
  public SparseMatrix selectColumns(int[] indices) {
    return new SparseMatrix(rows, stored.select(indices), Vectors.select(backgrounds, indices));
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
    return new SparseMatrix(indices.length, stored.selectRows(positions), backgrounds);
  }

  @Override
  public SparseMatrix standardized(double[] centres, double[] scales, LinearAlgebra algebra) {
    // Only a full column can have a centre far above its spread, so only it needs direct
    // subtraction.
    double[] direct =
        Vectors.of(columns(), j -> stored.size(j) == rows ? centres[j] - backgrounds[j] : 0);
    return new SparseMatrix(
        rows,
        stored.standardized(direct, scales),
        Vectors.of(
            columns(),
            j -> stored.size(j) == rows ? 0 : (backgrounds[j] - centres[j]) / scales[j]));
  }

  @Override
  public SparseMatrix withOnes() {
    return new SparseMatrix(rows, stored.withEmptyColumn(), Vectors.append(backgrounds, 1));
  }

  @Override
  public double[][] gram(double[] weights, LinearAlgebra algebra) {
    return withBackgrounds(
        new SparseRows(stored, rows).gram(weights, algebra),
        IntStream.range(0, columns()).toArray(),
        weights,
        algebra);
  }

  /** With A = S + 1bᵀ and m = Sᵀw, AᵀWA is SᵀWS + mbᵀ + b(m + b·Σw)ᵀ. */
  private double[][] withBackgrounds(
      double[][] products, int[] indices, double[] weights, LinearAlgebra algebra) {
    double[] totals = storedProducts(weights, algebra);
    double total = Vectors.sum(weights);
    for (int k = 0; k < indices.length; k++) {
      double background = backgrounds[indices[k]];
      algebra.addScaled(background, totals, products[k]);
      algebra.addScaled(totals[indices[k]] + background * total, backgrounds, products[k]);
    }
    return products;
  }

  @Override
  public double[] squaredNorms(double[][] directions, LinearAlgebra algebra) {
    double[][] symmetric = algebra.rowGram(directions, Vectors.filled(directions.length, 1));
    double[] image = new double[columns()];
    algebra.times(symmetric, backgrounds, image);
    // Twice the product with the whole row counts bᵀMb once too often.
    double[] forms =
        Vectors.plus(
            new SparseRows(stored, rows).forms(symmetric, algebra), 2, times(image, algebra));
    double surplus = algebra.dot(image, backgrounds);
    Arrays.setAll(forms, i -> Math.max(0, forms[i] - surplus));
    return forms;
  }

  @Override
  public double[][] gramColumns(int[] indices, double[] weights, LinearAlgebra algebra) {
    if (indices.length > FEW_COLUMNS) {
      return withBackgrounds(
          new SparseRows(stored, rows).gramColumns(indices, weights, algebra),
          indices,
          weights,
          algebra);
    }
    double[][] result = new double[indices.length][];
    algebra.forEach(
        indices.length,
        k ->
            result[k] =
                transposeTimes(Vectors.product(weights, column(indices[k])), algebra.serial()));
    return result;
  }

  @Override
  public UnaryOperator<double[]> gramProducts(double[] weights, LinearAlgebra algebra) {
    return new SparseGram(stored, backgrounds, weights, algebra);
  }

  /** With A = S + 1bᵀ, this is S W Sᵀ + m1ᵀ + 1mᵀ + bᵀWb·11ᵀ, where m = S W b. */
  @Override
  public double[][] rowGram(double[] weights, LinearAlgebra algebra) {
    double[][] result = new double[rows][rows];
    double[] mixed = new double[rows];
    double constant = 0;
    for (int j = 0; j < columns(); j++) {
      Cancellation.check();
      for (int k = stored.starts()[j]; k < stored.ends()[j]; k++) {
        stored.addTo(j, weights[j] * stored.values()[k], result[stored.rows()[k]]);
      }
      stored.addTo(j, weights[j] * backgrounds[j], mixed);
      constant += weights[j] * backgrounds[j] * backgrounds[j];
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
    public void add(int column, double amount) {
      int[] indices = stored.rows();
      double[] values = stored.values();
      for (int k = stored.starts()[column], end = stored.ends()[column]; k < end; k++) {
        weightedStored[indices[k]] += amount * values[k] * weights[indices[k]];
      }
      storedTotal += amount * (columnTotals[column] - backgrounds[column] * totalWeight);
      background += amount * backgrounds[column];
    }

    @Override
    public double dot(int column) {
      return stored.dot(column, weightedStored)
          + backgrounds[column] * storedTotal
          + background * columnTotals[column];
    }
  }
}
