package org.onsager.core.linear;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.onsager.core.InvalidInputException;

/** Collects the columns of a {@link TableMatrix}, from left to right. */
public final class TableBuilder {
  /** Two codes are kept for the rows without an indicator and those that are filled in. */
  private static final int MAX_LEVELS = CodedColumn.MAX_CELLS - 2;

  private final int rows;
  private final List<double[]> numbers = new ArrayList<>();
  private final List<Integer> numberPlaces = new ArrayList<>();
  private final List<Category> categories = new ArrayList<>();
  private int width;

  /** Level k is cell k. The cell that is filled in is −1 if no row has it. */
  private record Category(CodedColumn column, int start, int filled, double[] fills) {}

  TableBuilder(int rows) {
    this.rows = rows;
  }

  /** Adds a column of numbers without copying it, so the caller must not change it afterwards. */
  public TableBuilder numbers(double[] column) {
    numbers.add(column);
    numberPlaces.add(width++);
    return this;
  }

  /** Adds an indicator for each of so many levels. A row whose code is negative has none. */
  public TableBuilder category(int[] codes, int levels) {
    return category(codes, new double[levels]);
  }

  /**
   * Adds an indicator for each of the fills. A row whose code is negative has none, and one whose
   * code is their number has the fills in their place.
   */
  public TableBuilder category(int[] codes, double[] fills) {
    if (codes.length != rows) {
      throw InvalidInputException.of("A category has %s codes, not %s.", codes.length, rows);
    }
    for (int from = 0; from < fills.length; from += MAX_LEVELS) {
      int levels = Math.min(MAX_LEVELS, fills.length - from);
      char[] own = new char[rows];
      int cells = levels;
      int none = -1;
      int filled = -1;
      for (int i = 0; i < rows; i++) {
        if (codes[i] > fills.length) {
          throw InvalidInputException.of(
              "Row %s has the code %s, in a category of %s levels.", i + 1, codes[i], fills.length);
        } else if (codes[i] == fills.length) {
          filled = filled < 0 ? cells++ : filled;
          own[i] = (char) filled;
        } else if (codes[i] < from || codes[i] >= from + levels) {
          none = none < 0 ? cells++ : none;
          own[i] = (char) none;
        } else {
          own[i] = (char) (codes[i] - from);
        }
      }
      categories.add(
          new Category(
              new CodedColumn(own, new float[0], cells),
              width,
              filled,
              Arrays.copyOfRange(fills, from, from + levels)));
      width += levels;
    }
    return this;
  }

  /** The matrix, which is a {@link DenseMatrix} if it has no category. */
  public Matrix build() {
    DenseMatrix dense = DenseMatrix.wrapColumns(rows, numbers.toArray(double[][]::new));
    List<List<Category>> bundles = bundles();
    int[][] places = new int[bundles.size() + 1][];
    places[bundles.size()] = numberPlaces.stream().mapToInt(place -> place).toArray();
    for (int b = 0; b < bundles.size(); b++) {
      places[b] =
          bundles.get(b).stream()
              .flatMapToInt(each -> IntStream.range(each.start, each.start + each.fills.length))
              .toArray();
    }
    return bundles.isEmpty()
        ? dense
        : new TableMatrix(
            bundles.stream().map(TableBuilder::join).toArray(Indicators[]::new), dense, places, -1);
  }

  /**
   * Small categories share one code for their combination, since a Gram matrix takes a pass for
   * each pair of codes. A pair's histogram must stay short beside the rows.
   */
  private List<List<Category>> bundles() {
    double most = Math.min(Indicators.FEW_CELLS, Math.sqrt(rows) / 2);
    List<List<Category>> bundles = new ArrayList<>();
    double[] cells = Vectors.filled(categories.size(), 1);
    categories.sort(Comparator.comparingInt(each -> -each.column.cells()));
    for (Category category : categories) {
      int b = 0;
      while (b < bundles.size() && cells[b] * category.column.cells() > most) {
        b++;
      }
      if (b == bundles.size()) {
        bundles.add(new ArrayList<>());
      }
      bundles.get(b).add(category);
      cells[b] *= category.column.cells();
    }
    return bundles;
  }

  private static Indicators join(List<Category> bundle) {
    CodedColumn joint =
        bundle.stream().map(Category::column).reduce(CodedColumn::times).orElseThrow();
    SparseBuilder tables = SparseMatrix.builder();
    int first = 0;
    int stride = joint.cells();
    for (Category category : bundle) {
      stride /= category.column.cells();
      for (int cell = 0; cell < joint.cells(); cell++) {
        int own = cell / stride % category.column.cells();
        if (own < category.fills.length) {
          tables.add(cell, first + own, 1);
        }
        for (int k = 0; own == category.filled && k < category.fills.length; k++) {
          tables.add(cell, first + k, category.fills[k]);
        }
      }
      first += category.fills.length;
    }
    return new Indicators(
        new CellRows(joint.codes(), joint.cells()),
        tables.build(joint.cells(), first).stored(),
        new double[first]);
  }
}
