package org.onsager.formats;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import org.onsager.app.data.DataFile;
import org.onsager.app.data.DataReader;
import org.onsager.core.InvalidInputException;
import org.onsager.core.Message;

/**
 * Reads Parquet, Excel and ARFF files, which it knows by the ends of their names, folders of
 * Parquet files, and Delta tables. The command line finds it by itself. In Java, pass it to {@link
 * DataFile#withReader}.
 */
public final class TableFormats implements DataReader {
  /** Needs no settings. */
  public TableFormats() {}

  @Override
  public Optional<Stream<List<?>>> rows(Path path) throws IOException {
    return rows(DataFile.of(path));
  }

  @Override
  public Optional<Stream<List<?>>> rows(DataFile file) throws IOException {
    String name = file.toString().toLowerCase(Locale.ROOT);
    if (name.matches("(?s).*\\.(xlsb?|ods)")) {
      throw InvalidInputException.of(
          "%s is a kind of workbook that is not read. Save it as .xlsx or CSV.", file);
    }
    if (name.matches("(?s).*\\.xls[xm]")) {
      return Optional.of(RowSource.stream(file.path(), "Excel", () -> new ExcelRows(file)));
    }
    boolean arff = name.matches("(?s).*\\.arff(\\.gz)?");
    Optional<ParquetTable> table = ParquetTable.at(file.path());
    if (!arff && table.isEmpty()) {
      return Optional.empty();
    }
    if (file.sheet().isPresent() || file.header().equals(Optional.of(false))) {
      throw InvalidInputException.of(
          "%s is one table that names its columns, so leave out %s.",
          file,
          file.sheet().isPresent()
              ? ExcelRows.SHEET
              : new Message.Setting("no-header", "", "withHeader(false)"));
    }
    return Optional.of(
        arff
            ? RowSource.stream(file.path(), "ARFF", () -> new ArffRows(file))
            : RowSource.stream(file.path(), "Parquet", () -> new ParquetRows(table.orElseThrow())));
  }

  @Override
  public boolean hasDecimalPoint() {
    return false;
  }
}
