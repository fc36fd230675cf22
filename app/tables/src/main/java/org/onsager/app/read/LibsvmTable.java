package org.onsager.app.read;

import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.onsager.app.data.DataFile;
import org.onsager.app.io.FitKind;
import org.onsager.app.io.Option;
import org.onsager.app.io.Options;
import org.onsager.core.InvalidInputException;
import org.onsager.core.Memory;
import org.onsager.core.Message;
import org.onsager.core.linear.Matrix;
import org.onsager.core.linear.SparseBuilder;
import org.onsager.core.linear.SparseMatrix;
import org.onsager.core.linear.Vectors;
import org.onsager.scorer.model.Layout;
import org.onsager.scorer.row.SparseRow;

/** Reads a LIBSVM file into a sparse matrix. Indices start at 1 unless a 0 occurs. */
final class LibsvmTable {
  /** Even an empty column has a name, moments, a coefficient and a line of output. */
  private static final double BYTES_PER_COLUMN = 300;

  /** The builder's growing triplets, the matrix and its standardised copy. */
  private static final double BYTES_PER_ENTRY = 48;

  private LibsvmTable() {}

  static Table read(TextSource source, Roles roles, Consumer<Message> notices) throws IOException {
    DataFile file = source.file();
    // It has no more names than samples in memory have, and its columns take no terms.
    for (Option<?> option : roles.options().given()) {
      boolean several =
          option.equals(Options.TARGET) && roles.options().get(Options.TARGET).size() > 1;
      boolean names =
          !option.isTakenBy(FitKind.SAMPLES)
              && !option.isForReading()
              && !option.equals(Options.TARGET);
      if (several || names || option.equals(Options.EXPAND) || option.equals(Options.ADDITIVE)) {
        throw InvalidInputException.of(
            "%s is a LIBSVM file, which has no named columns for %s%s. Leave it out.",
            file, several ? "a second " : "", option);
      }
    }
    if (roles.target().isPresent()) {
      notices.accept(
          Message.format(
              "The target of a LIBSVM file is its labels, so %s is not used.", Options.TARGET));
    }
    LibsvmCursor cursor = new LibsvmCursor(source);
    SparseBuilder builder = SparseMatrix.builder();
    DoubleList labels = new DoubleList();
    DoubleList rowList = new DoubleList();
    DoubleList lineList = new DoubleList();
    int base = 1;
    int largest = 0;
    double stored = 0;
    while (cursor.next()) {
      double label = cursor.readLabel();
      SparseRow entries = cursor.entries();
      for (int k = 0; k < entries.size(); k++) {
        base = Math.min(base, entries.column(k));
        largest = Math.max(largest, entries.column(k));
        if (cursor.isComplete()) {
          builder.add(labels.size(), entries.column(k), entries.value(k));
        }
      }
      stored += entries.size();
      long read = cursor.place().row();
      double columns = BYTES_PER_COLUMN * largest;
      // Beside its entries, a row has a label, a number and a line.
      if (!Memory.fits(columns + BYTES_PER_ENTRY * stored + 3.0 * Double.BYTES * read)) {
        Message wayOut =
            Memory.fits(2 * columns)
                ? Message.of("Fit fewer rows")
                : Message.format(
                    "Its indices reach %s by line %s. Number the columns consecutively",
                    largest, cursor.place().line());
        double bytes = BYTES_PER_ENTRY * stored + CsvInputs.fitBytes((double) read, 0);
        throw WholeFile.refusal(file, read, source.shareRead(), bytes, columns, wayOut);
      }
      if (cursor.isComplete()) {
        labels.add(label);
        rowList.add((double) cursor.place().row());
        lineList.add((double) cursor.place().line());
      }
    }
    int count = labels.size();
    if (count == 0) {
      throw InvalidInputException.of("%s has no row left to fit: each has a missing value.", file);
    }
    if (count < cursor.place().row()) {
      notices.accept(MissingCells.dropped(cursor.place().row() - count, cursor.place().row()));
    }
    Matrix matrix =
        builder
            .build(count, largest + 1)
            .selectColumns(IntStream.rangeClosed(base, largest).toArray());
    Inputs.Encoded encoded = new Inputs.Encoded(matrix, new Layout.Indexed(base, matrix.columns()));
    double[] weights = Vectors.filled(count, 1);
    double[] rows = rowList.drain();
    double[] lines = lineList.drain();
    Target target =
        new Target(
            new Column("label", labels.drain(), List.of()),
            weights,
            i -> new Place(file, (long) rows[i], (long) lines[i]).toString());
    return new Table(
        (unpenalized, intercept) -> encoded,
        target,
        List.of(),
        weights,
        new double[count],
        Vectors.filled(count, 1),
        Optional.empty(),
        Optional.empty(),
        List.of(),
        List.of(),
        List.of(),
        source.sha256());
  }
}
