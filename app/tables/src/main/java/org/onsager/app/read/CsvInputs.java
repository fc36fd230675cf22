package org.onsager.app.read;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.onsager.app.data.Missing;
import org.onsager.app.io.Options;
import org.onsager.core.InvalidInputException;
import org.onsager.core.Memory;
import org.onsager.core.Message;
import org.onsager.core.linear.Matrix;
import org.onsager.core.linear.TableBuilder;
import org.onsager.core.linear.TableMatrix;
import org.onsager.scorer.model.Feature;
import org.onsager.scorer.model.Layout;
import org.onsager.scorer.row.Encoding;

/** Turns columns into a matrix. */
final class CsvInputs implements Inputs {
  /** A fit holds the matrix and, at worst, a standardised copy of every column. */
  private static final int BYTES_PER_ENTRY = 2 * Double.BYTES;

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

  @Override
  public Encoded encode(Predicate<String> unpenalized, boolean intercept) {
    Layout.Named layout = learner.of(columns, j -> weights, unpenalized, intercept);
    return new Encoded(
        matrix(columns, layout.features()),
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
    Layout.Named layout = learner.coded(all, j -> weights);
    Encoded encoded = new Encoded(matrix(all, layout.features()), layout);
    return (unpenalized, intercept) -> encoded;
  }

  @Override
  public Inputs learnedFrom(double[] part) {
    return new CsvInputs(columns, part, learner);
  }

  private Matrix matrix(List<Column> columns, List<Feature> features) {
    int rows = weights.length;
    int width =
        features.stream()
            .mapToInt(each -> each instanceof Feature.Category ? 1 : each.names().size())
            .sum();
    if (!fitsMemory((double) rows * width)) {
      double bytes = fitBytes(rows, (double) rows * width);
      throw new InvalidInputException(
          Message.of(
                  Memory.shortage(bytes, "A fit of " + rows + " rows and " + width + " columns"),
                  ".")
              .mend("%s, or %s.", LESS_DATA, Memory.largerHeap(bytes)));
    }
    TableBuilder table = TableMatrix.builder(rows);
    for (int j = 0; j < features.size(); j++) {
      double[] cells = columns.get(j).values();
      Encoding encoding = features.get(j).encoding(0);
      if (encoding.shares().length > 0) {
        double[] fills =
            Arrays.copyOfRange(encoding.shares(), encoding.first(), encoding.shares().length);
        int[] codes = new int[rows];
        for (int i = 0; i < rows; i++) {
          codes[i] = Double.isNaN(cells[i]) ? fills.length : (int) cells[i] - encoding.first();
        }
        table.category(codes, fills);
      } else if (imputes(missing) && columns.get(j).hasGaps()) {
        double[][] filled = new double[features.get(j).names().size()][rows];
        for (int i = 0; i < rows; i++) {
          int row = i;
          encoding.encode(cells[row], (k, value) -> filled[k][row] = value);
        }
        Arrays.stream(filled).forEach(table::numbers);
      } else {
        // Numbers and codes without gaps are their own encoding, and are not copied.
        table.numbers(cells);
      }
    }
    return table.build();
  }
}
