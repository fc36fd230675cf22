package org.onsager.app.read;

import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.onsager.core.InvalidInputException;
import org.onsager.core.Names;
import org.onsager.core.linear.DenseMatrix;
import org.onsager.core.linear.Matrix;
import org.onsager.core.linear.SparseBuilder;
import org.onsager.core.linear.SparseMatrix;
import org.onsager.core.linear.Vectors;
import org.onsager.scorer.model.Feature;
import org.onsager.scorer.model.Layout;
import org.onsager.scorer.model.TermRow;
import org.onsager.scorer.model.Variable;

/** Appends the terms' columns to a matrix of the inputs, and drops the inputs that are hidden. */
public final class ExpandedMatrix {
  /** The matrix is sparse if it has so many places for each entry. */
  private static final int SPARSE_WIDENING = 4;

  /** The matrix and a standardised copy; a sparse one also has its builder's triplets. */
  private static final double DENSE_BYTES = 16;

  private static final double SPARSE_BYTES = 48;

  private final Layout.Named layout;
  private final Matrix inputs;
  private final IntFunction<String> place;
  private final TermRow encoder;
  private final Map<Integer, double[]> cells = new HashMap<>();

  /**
   * Prepares the rows.
   *
   * @param inputs has the layout's {@link Layout#inputs}
   * @param cells gives a feature's column as {@link Column#values} are
   * @param place names a row
   */
  ExpandedMatrix(
      Layout.Named layout,
      Matrix inputs,
      Function<Feature, double[]> cells,
      IntFunction<String> place) {
    this.layout = layout;
    this.inputs = inputs;
    this.place = place;
    this.encoder = new TermRow(layout);
    for (Variable variable : layout.terms().variables()) {
      if (variable instanceof Variable.Input input) {
        this.cells.put(layout.features().indexOf(input.feature()), cells.apply(input.feature()));
      }
    }
  }

  /** The layout's columns for a matrix of its {@link Layout#inputs}. */
  public static Matrix of(Layout layout, Matrix inputs) {
    if (!(layout instanceof Layout.Named named) || named.terms().isEmpty()) {
      return inputs;
    }
    List<String> names = layout.inputs();
    if (inputs.columns() != names.size()) {
      throw InvalidInputException.of(
          "The matrix has %s, and the model expands its own terms from %s: %s.",
          Cells.count(inputs.columns(), "column"), names.size(), Names.list(names));
    }
    return new ExpandedMatrix(
            named,
            inputs,
            feature ->
                decode(
                    feature,
                    feature.withHidden(false).names().stream()
                        .map(name -> inputs.column(names.indexOf(name)))
                        .toList(),
                    inputs.rows()),
            i -> "Row " + (i + 1))
        .build(i -> true);
  }

  /** The cells that a feature's columns stand for. */
  private static double[] decode(Feature feature, List<double[]> columns, int rows) {
    if (!(feature instanceof Feature.Category category)) {
      return Vectors.of(
          rows,
          i -> feature.marksMissing() && columns.get(1)[i] == 1 ? Double.NaN : columns.get(0)[i]);
    }
    return Vectors.of(
        rows,
        i -> {
          int[] set =
              IntStream.range(0, columns.size()).filter(k -> columns.get(k)[i] != 0).toArray();
          if (set.length == 0 && category.reference()) {
            return 0;
          }
          if (set.length != 1 || columns.get(set[0])[i] != 1) {
            throw InvalidInputException.of(
                "Row %s: the columns of '%s' must be 1 for one level and 0 for the others.",
                i + 1, category.name());
          }
          return set[0] + (category.reference() ? 1 : 0);
        });
  }

  /** The terms are zero in the rows that do not count. */
  Matrix build(IntPredicate counts) {
    int rows = inputs.rows();
    List<String> names = layout.names();
    List<String> given = layout.inputs();
    Set<String> shown = new HashSet<>(names);
    int[] kept =
        IntStream.range(0, given.size()).filter(j -> shown.contains(given.get(j))).toArray();

    boolean wasSparse = inputs instanceof SparseMatrix;
    double entries =
        wasSparse ? (double) inputs.storedEntries() : (double) rows * layout.features().size();
    for (int i = 0; i < rows; i++) {
      entries += counts.test(i) ? read(i).entries() : 0;
    }
    double places = (double) rows * names.size();
    boolean sparse = wasSparse || places > SPARSE_WIDENING * entries;
    Schemas.requireMemory(
        layout.terms().variables(),
        layout.terms().products(),
        rows,
        sparse ? SPARSE_BYTES * entries : DENSE_BYTES * places);

    SparseBuilder builder = SparseMatrix.builder();
    double[][] dense = new double[sparse ? 0 : names.size()][];
    Arrays.setAll(dense, j -> j < kept.length ? inputs.column(kept[j]) : new double[rows]);
    for (int j = 0; sparse && j < kept.length; j++) {
      copy(kept[j], j, builder);
    }
    for (int i = 0; i < rows; i++) {
      int row = i;
      if (counts.test(row)) {
        read(row)
            .encode(
                (column, value) -> {
                  if (!Double.isFinite(value)) {
                    throw overflow(place.apply(row), names.get(column));
                  } else if (sparse) {
                    builder.add(row, column, value);
                  } else {
                    dense[column][row] = value;
                  }
                });
      }
    }
    return sparse ? builder.build(rows, names.size()) : DenseMatrix.wrapColumns(rows, dense);
  }

  static InvalidInputException overflow(Object place, String column) {
    return InvalidInputException.of(
        "%s: '%s' is not a finite number. Rescale its inputs.", place, column);
  }

  private void copy(int from, int to, SparseBuilder builder) {
    Matrix.Entries entries = inputs.entries(from);
    if (entries.background() == 0) {
      for (int k = 0; k < entries.count(); k++) {
        builder.add(entries.row(k), to, entries.value(k));
      }
    } else {
      double[] column = inputs.column(from);
      for (int i = 0; i < column.length; i++) {
        builder.add(i, to, column[i]);
      }
    }
  }

  private TermRow read(int row) {
    encoder.read(
        feature -> Objects.requireNonNull(cells.get(feature))[row],
        new TermRow.Faults() {
          @Override
          public void outside(int feature, Variable.Derived function, double argument) {
            throw new InvalidInputException(
                Schemas.outside(function, argument).within(place.apply(row), ": "));
          }

          @Override
          public void unseen(int feature, Feature.Category category, String level) {
            throw new InvalidInputException(
                Schemas.unseen(category, level).within(place.apply(row), ": "));
          }
        });
    return encoder;
  }
}
