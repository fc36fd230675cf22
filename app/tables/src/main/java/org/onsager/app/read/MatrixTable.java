package org.onsager.app.read;

import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.onsager.app.data.DataFile;
import org.onsager.app.io.OptionMap;
import org.onsager.core.InvalidInputException;
import org.onsager.core.Message;
import org.onsager.core.linear.DenseMatrix;
import org.onsager.core.linear.Matrix;

/** Reads a file as a bare matrix: every column but row names, neither centred nor scaled. */
public final class MatrixTable {
  private static final int CELLS_PER_MEMORY_CHECK = 1 << 20;

  private MatrixTable() {}

  /** A delimited file may lack a header. The labels of a LIBSVM file are left out. */
  public static Matrix read(DataFile file) {
    try {
      return RecordSource.read(
          file,
          source -> source.libsvm().isPresent() ? sparse(source.libsvm().get()) : dense(source));
    } catch (InvalidInputException e) {
      // A matrix is named in a plugin's parameter, which no setting reaches.
      if (e.message().settings().isEmpty()) {
        throw e;
      }
      throw new InvalidInputException(
          e.message()
              .mend(
                  "Save the matrix as UTF-8 text with a number in every cell, commas between them,"
                      + " decimal points and no thousands separators."),
          e);
    }
  }

  private static Matrix sparse(TextSource source) throws IOException {
    Roles none = new Roles(OptionMap.EMPTY, Formula.NONE);
    return LibsvmTable.read(source, none, notice -> {})
        .inputs()
        .encode(name -> false, false)
        .matrix();
  }

  private static Matrix dense(RecordSource source) throws IOException {
    CsvCursor cursor = new CsvCursor(source, List.of(), notice -> {});
    Header header = cursor.header();
    List<String> firstLine = header.names();
    int skipped = header.hasRowNames() ? 1 : 0;
    int width = header.width();
    boolean headless = isData(firstLine.subList(skipped, Math.max(skipped, width)), skipped > 0);
    List<Integer> used = IntStream.range(headless ? 0 : skipped, width).boxed().toList();
    if (used.isEmpty()) {
      throw InvalidInputException.of("%s has no column besides its row names.", source.file());
    }
    NumberReader numbers = cursor.numbers(used, headless ? firstLine : List.of(), Optional.empty());
    List<DoubleList> columns = DoubleList.several(used.size());
    int rowsPerCheck = 1 + CELLS_PER_MEMORY_CHECK / used.size();
    int rows = 0;
    // The cursor starts on the line that it took for a header.
    for (boolean more = headless || cursor.next(); more; more = cursor.next()) {
      for (int k = 0; k < used.size(); k++) {
        columns.get(k).add(number(source.file(), cursor.cells(), used.get(k), numbers));
      }
      double entries = (double) ++rows * used.size();
      if (rows % rowsPerCheck == 0 && !CsvInputs.fitsMemory(entries)) {
        throw WholeFile.refusal(
            source.file(),
            rows,
            source.shareRead(),
            CsvInputs.fitBytes(0, entries),
            0,
            Message.of("Use a smaller matrix"));
      }
    }
    if (rows == 0) {
      throw InvalidInputException.of("%s has a header but no rows.", source.file());
    }
    return DenseMatrix.wrapColumns(rows, DoubleList.drainAll(columns));
  }

  /** Whether a first line holds numbers other than the 0, 1, 2 with which pandas names columns. */
  private static boolean isData(List<String> cells, boolean afterRowNames) {
    return cells.stream().anyMatch(Cells::looksNumeric)
        && ((cells.size() < 3 && !afterRowNames)
            || IntStream.range(0, cells.size())
                .anyMatch(j -> !cells.get(j).equals(Integer.toString(j))));
  }

  private static double number(DataFile file, RecordCells cells, int column, NumberReader numbers) {
    double value = cells.number(column, numbers);
    value = Double.isNaN(value) ? numbers.amount(cells.text(column), "") : value;
    if (!Double.isFinite(value)) {
      throw InvalidInputException.of(
          "%s, line %s, column %s: %s is not a finite number. A matrix needs one in every cell,"
              + " with commas, semicolons or tabs between them.",
          file, cells.line(), column + 1, Cells.quoted(cells.text(column)));
    }
    return value;
  }
}
