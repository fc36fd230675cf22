package org.onsager.app.read;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.onsager.app.data.Missing;
import org.onsager.app.io.Options;
import org.onsager.core.InvalidInputException;
import org.onsager.core.Memory;
import org.onsager.core.Message;
import org.onsager.core.linear.DenseMatrix;
import org.onsager.core.linear.Matrix;
import org.onsager.core.linear.SparseMatrix;
import org.onsager.scorer.model.Feature;
import org.onsager.scorer.model.Layout;
import org.onsager.scorer.row.Encoding;

/** Turns columns into a matrix. */
final class CsvInputs implements Inputs {
  /** A fit holds the matrix and, at worst, a standardised copy of every column. */
  private static final int BYTES_PER_ENTRY = 2 * Double.BYTES;

  /** The matrix is sparse once indicators make it so many times wider than the file. */
  private static final int SPARSE_WIDENING = 16;

  /** A path's hundred held-out predictions, and the links and slopes of the fit at work. */
  private static final int BYTES_PER_ROW = 900;

  static final Message LESS_DATA =
      Message.format("Leave columns out with %s, fit fewer rows", Options.IGNORE);

  private final List<Column> columns;
  private final double[] weights;
  private final InputLayout learner;
  private final Missing missing;

  CsvInputs(List<Column> columns, double[] weights, InputLayout learner) {
    this.columns = columns.stream().map(learner::marked).toList();
    this.weights = weights;
    this.learner = learner;
    this.missing = learner.missing();
  }

  /** These inputs, which are the table's, and a formula that spells their names as they do. */
  Inputs expanded(Table table, Formula formula, Set<String> ignored) {
    Set<String> used = Set.copyOf(formula.columns());
    return new ExpandedInputs(
        table,
        formula,
        columns.stream().filter(column -> used.contains(column.name())).toList(),
        columns.stream().map(Column::name).toList(),
        ignored);
  }

  /** Whether rows with missing inputs are kept. */
  static boolean imputes(Missing missing) {
    return missing == Missing.MEAN || missing == Missing.LEVEL;
  }

  /** The most rows of so many entries that pass {@link #fitsMemory}, or a few more. */
  static long mostRows(int width) {
    return Math.min(Runtime.getRuntime().maxMemory() / BYTES_PER_ENTRY / width, 1 << 30);
  }

  static boolean fitsMemory(double entries) {
    return Memory.fits(BYTES_PER_ENTRY * entries);
  }

  /**
   * What a fit needs that is tuned by folds, each of which copies the entries. Others need less, so
   * this is advice, and only {@link #fitsMemory} refuses.
   */
  static double fitBytes(double rows, double entries) {
    return BYTES_PER_ROW * rows + (BYTES_PER_ENTRY + Double.BYTES) * entries;
  }

  /** The entries to a row, once so many columns are encoded in this width. */
  static double entries(int columns, double width) {
    // A sparse entry takes the room of three, and the columns are kept beside their indicators.
    return width > SPARSE_WIDENING * columns
        ? 4.0 * columns
        : Math.min(width + columns, 2 * width - columns);
  }

  @Override
  public Encoded encode(Predicate<String> unpenalized, boolean intercept) {
    Layout.Named layout = learner.of(columns, j -> weights, unpenalized, intercept);
    List<Feature> features = layout.features();
    int width = layout.names().size();
    return new Encoded(
        width > SPARSE_WIDENING * columns.size()
            ? sparse(features, width)
            : dense(columns, features, width),
        layout,
        imputes(missing) && columns.stream().anyMatch(Column::hasGaps)
            ? Optional.of(part -> learnedFrom(part).encode(unpenalized, intercept).matrix())
            : Optional.empty());
  }

  /**
   * A category's missing cells are a level even under {@link Missing#MEAN}, and no fold relearns a
   * mean.
   */
  @Override
  public Inputs coded() {
    List<Column> all = columns.stream().map(Column::withMissingLevel).toList();
    List<Feature> features =
        all.stream()
            .map(
                column ->
                    column.isText()
                        ? new Feature.Category(
                            column.name(),
                            column.levels(),
                            column.shares(weights),
                            false,
                            false,
                            true)
                        : learner.number(column, weights))
            .toList();
    Layout layout = learner.of(features);
    Encoded encoded = new Encoded(dense(all, features, layout.names().size()), layout);
    return (unpenalized, intercept) -> encoded;
  }

  @Override
  public Inputs learnedFrom(double[] part) {
    return new CsvInputs(columns, part, learner);
  }

  private Matrix dense(List<Column> columns, List<Feature> features, int width) {
    int rows = weights.length;
    if (!fitsMemory((double) rows * width)) {
      double bytes = fitBytes(rows, rows * entries(columns.size(), width));
      throw new InvalidInputException(
          Message.of(
                  Memory.shortage(bytes, "A fit of " + rows + " rows and " + width + " columns"),
                  ".")
              .mend("%s, or %s.", LESS_DATA, Memory.largerHeap(bytes)));
    }
    double[][] matrix = new double[width][];
    int start = 0;
    for (int j = 0; j < features.size(); j++) {
      int end = start + features.get(j).names().size();
      Column column = columns.get(j);
      if ((features.get(j) instanceof Feature.Category category && !category.coded())
          || (imputes(missing) && column.hasGaps())) {
        IntStream.range(start, end).forEach(k -> matrix[k] = new double[weights.length]);
        forEachEntry(
            column, features.get(j).encoding(start), (i, k, value) -> matrix[k][i] = value);
      } else {
        // Numbers and codes without gaps are their own encoding, and are not copied.
        matrix[start] = column.values();
      }
      start = end;
    }
    return DenseMatrix.wrapColumns(weights.length, matrix);
  }

  private Matrix sparse(List<Feature> features, int width) {
    int[] starts = new int[width + 1];
    forEachEntry(features, (row, column, value) -> starts[column + 1]++);
    Arrays.parallelPrefix(starts, Math::addExact);
    int[] next = starts.clone();
    int[] rows = new int[starts[width]];
    double[] values = new double[rows.length];
    forEachEntry(
        features,
        (row, column, value) -> {
          rows[next[column]] = row;
          values[next[column]++] = value;
        });
    return SparseMatrix.wrapColumns(weights.length, starts, rows, values);
  }

  private interface EntrySink {
    void add(int row, int column, double value);
  }

  private void forEachEntry(List<Feature> features, EntrySink sink) {
    int start = 0;
    for (int j = 0; j < features.size(); j++) {
      forEachEntry(columns.get(j), features.get(j).encoding(start), sink);
      start += features.get(j).names().size();
    }
  }

  private static void forEachEntry(Column cells, Encoding encoding, EntrySink sink) {
    int[] row = {0};
    Encoding.Sink nonzero =
        (column, value) -> {
          if (value != 0) {
            sink.add(row[0], column, value);
          }
        };
    for (; row[0] < cells.values().length; row[0]++) {
      encoding.encode(cells.values()[row[0]], nonzero);
    }
  }
}
