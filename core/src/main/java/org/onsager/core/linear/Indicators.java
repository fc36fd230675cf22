package org.onsager.core.linear;

import java.util.Arrays;
import java.util.BitSet;
import java.util.function.IntFunction;
import java.util.function.IntToDoubleFunction;

/**
 * Columns whose values depend only on a row's cell in one coded column. Each is a background, plus
 * a sparse table with a row for each cell.
 */
record Indicators(CellRows cells, SparseColumns tables, double[] backgrounds) {
  /** The histogram of two columns with so many cells stays in the cache. */
  static final int FEW_CELLS = 256;

  int count() {
    return backgrounds.length;
  }

  int cellCount() {
    return cells.column().cells();
  }

  CodedMatrix codes() {
    return new CodedMatrix(cells.column());
  }

  long storedEntries() {
    long entries = 0;
    for (int k = 0; k < count(); k++) {
      for (int e = tables.starts()[k]; e < tables.ends()[k]; e++) {
        entries += cells.size(tables.rows()[e]);
      }
    }
    return entries;
  }

  Indicators select(int[] columns) {
    return new Indicators(cells, tables.select(columns), Vectors.select(backgrounds, columns));
  }

  Indicators standardized(double[] centres, double[] scales) {
    return new Indicators(
        cells,
        tables.standardized(new double[count()], scales),
        Vectors.of(count(), k -> (backgrounds[k] - centres[k]) / scales[k]));
  }

  /** One column's value in each cell. */
  double[] values(int column) {
    double[] values = Vectors.filled(cellCount(), backgrounds[column]);
    tables.addTo(column, 1, values);
    return values;
  }

  /** The value in each cell of the combination that has column k's coefficient at its place. */
  double[] combine(double[] x, int[] places) {
    double[] values = new double[cellCount()];
    double background = 0;
    for (int k = 0; k < places.length; k++) {
      if (x[places[k]] != 0) {
        tables.addTo(k, x[places[k]], values);
        background += x[places[k]] * backgrounds[k];
      }
    }
    for (int cell = 0; cell < values.length; cell++) {
      values[cell] += background;
    }
    return values;
  }

  /** Each column's product with a vector that has this histogram. */
  double[] project(double[] histogram) {
    double[] products = Vectors.scaled(Vectors.sum(histogram), backgrounds);
    for (int k = 0; k < products.length; k++) {
      products[k] += tables.dot(k, histogram);
    }
    return products;
  }

  double[] transposeTimes(double[] r, LinearAlgebra algebra) {
    return project(codes().transposeTimes(r, algebra));
  }

  double[] squares(double[] weights, LinearAlgebra algebra) {
    double[] histogram = codes().transposeTimes(weights, algebra);
    double total = Vectors.sum(histogram);
    double[] squares = new double[count()];
    for (int k = 0; k < squares.length; k++) {
      double elsewhere = total;
      for (int e = tables.starts()[k]; e < tables.ends()[k]; e++) {
        double value = tables.values()[e] + backgrounds[k];
        squares[k] += histogram[tables.rows()[e]] * value * value;
        elsewhere -= histogram[tables.rows()[e]];
      }
      squares[k] += Math.max(0, elsewhere) * backgrounds[k] * backgrounds[k];
    }
    return squares;
  }

  /** Entry {@code [k][j]} is the weighted product of column k and the other's column j. */
  double[][] cross(Indicators other, double[] weights, LinearAlgebra algebra) {
    if (cells.equals(other.cells)) {
      double[] histogram = codes().transposeTimes(weights, algebra);
      return Vectors.table(count(), k -> other.project(Vectors.product(histogram, values(k))));
    }
    Indicators left = compact();
    Indicators right = other.compact();
    double[] histogram = left.codes().cross(right.codes()).transposeTimes(weights, algebra);
    int width = right.cellCount();
    double[][] byCell = new double[left.cellCount()][];
    double[] total = new double[right.count()];
    for (int cell = 0; cell < byCell.length; cell++) {
      byCell[cell] = right.project(Arrays.copyOfRange(histogram, cell * width, (cell + 1) * width));
      algebra.addScaled(1, byCell[cell], total);
    }
    double[][] products = new double[count()][];
    for (int k = 0; k < products.length; k++) {
      products[k] = Vectors.scaled(backgrounds[k], total);
      for (int e = left.tables.starts()[k]; e < left.tables.ends()[k]; e++) {
        algebra.addScaled(left.tables.values()[e], byCell[left.tables.rows()[e]], products[k]);
      }
    }
    return products;
  }

  /** The same columns with one cell for all that no table names, if those are many. */
  Indicators compact() {
    if (cellCount() <= Math.max(FEW_CELLS, 2 * tables.entries())) {
      return this;
    }
    SparseColumns copy = tables.standardized(new double[count()], Vectors.filled(count(), 1));
    char[] renamed = new char[cellCount()];
    char used = 0;
    for (int e = 0; e < copy.rows().length; e++) {
      int cell = copy.rows()[e];
      renamed[cell] = renamed[cell] == 0 ? ++used : renamed[cell];
      copy.rows()[e] = renamed[cell];
    }
    char[] codes = cells.column().codes().clone();
    for (int i = 0; i < codes.length; i++) {
      codes[i] = renamed[codes[i]];
    }
    return new Indicators(new CellRows(codes, used + 1), copy, backgrounds);
  }

  /** The columns that have a cell, and only one, to themselves. */
  int[] disjoint() {
    int[] owners = new int[cellCount()];
    Arrays.fill(owners, -1);
    for (int k = 0; k < count(); k++) {
      if (tables.size(k) == 1) {
        owners[tables.rows()[tables.starts()[k]]] = k;
      }
    }
    return Arrays.stream(owners).filter(k -> k >= 0).toArray();
  }

  /** targetᵢ ← targetᵢ + factor·wᵢ·(the column less its background). */
  void addTo(int column, double factor, double[] weights, double[] target) {
    int[] rows = cells.sorted();
    for (int e = tables.starts()[column]; e < tables.ends()[column]; e++) {
      double amount = factor * tables.values()[e];
      int cell = tables.rows()[e];
      for (int k = cells.start(cell), end = cells.start(cell + 1); k < end; k++) {
        target[rows[k]] += amount * weights[rows[k]];
      }
    }
  }

  /** The product of the column less its background. */
  double dot(int column, double[] r) {
    int[] rows = cells.sorted();
    double product = 0;
    for (int e = tables.starts()[column]; e < tables.ends()[column]; e++) {
      double sum = 0;
      int cell = tables.rows()[e];
      for (int k = cells.start(cell), end = cells.start(cell + 1); k < end; k++) {
        sum += r[rows[k]];
      }
      product += tables.values()[e] * sum;
    }
    return product;
  }

  /** A row for each cell of a column's table that has rows, and one for all other rows. */
  IntFunction<Matrix.Tally> tallies(double[] weights, LinearAlgebra algebra) {
    double[] histogram = codes().transposeTimes(weights, algebra);
    double total = Vectors.sum(histogram);
    return column -> {
      double[] values = new double[tables.size(column) + 1];
      double[] shares = new double[values.length];
      int count = 0;
      int others = weights.length;
      for (int e = tables.starts()[column]; e < tables.ends()[column]; e++) {
        int cell = tables.rows()[e];
        if (cells.size(cell) > 0) {
          others -= cells.size(cell);
          values[count] = tables.values()[e] + backgrounds[column];
          shares[count++] = histogram[cell];
        }
      }
      if (others > 0) {
        double rest = total - Vectors.sum(shares);
        values[count] = backgrounds[column];
        // A small remainder would be mostly rounding.
        shares[count++] = rest > total / 2 ? rest : elsewhere(column, histogram);
      }
      return new Matrix.Tally(
          DenseMatrix.wrapColumns(count, Arrays.copyOf(values, count)).entries(0),
          Arrays.copyOf(shares, count));
    };
  }

  private double elsewhere(int column, double[] histogram) {
    double[] rest = histogram.clone();
    for (int e = tables.starts()[column]; e < tables.ends()[column]; e++) {
      rest[tables.rows()[e]] = 0;
    }
    return Vectors.sum(rest);
  }

  Matrix.Entries entries(int column) {
    int[] sorted = cells.sorted();
    int first = tables.starts()[column];
    if (tables.size(column) == 1) {
      int cell = tables.rows()[first];
      double value = tables.values()[first] + backgrounds[column];
      return new Listed(
          sorted, cells.start(cell), cells.size(cell), row -> value, backgrounds[column]);
    }
    BitSet marked = new BitSet(sorted.length);
    for (int e = first; e < tables.ends()[column]; e++) {
      int cell = tables.rows()[e];
      for (int k = cells.start(cell), end = cells.start(cell + 1); k < end; k++) {
        marked.set(sorted[k]);
      }
    }
    int[] rows = marked.stream().toArray();
    double[] byCell = values(column);
    char[] codes = cells.column().codes();
    return new Listed(rows, 0, rows.length, row -> byCell[codes[row]], backgrounds[column]);
  }

  private record Listed(
      int[] rows,
      int start,
      @Override int count,
      IntToDoubleFunction byRow,
      @Override double background)
      implements Matrix.Entries {
    @Override
    public int row(int k) {
      return rows[start + k];
    }

    @Override
    public double value(int k) {
      return byRow.applyAsDouble(row(k));
    }
  }
}
