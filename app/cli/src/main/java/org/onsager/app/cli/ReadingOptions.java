package org.onsager.app.cli;

import java.nio.charset.Charset;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import org.onsager.app.data.DataFile;
import org.onsager.app.data.Missing;
import org.onsager.app.data.Unseen;
import org.onsager.core.InvalidInputException;
import picocli.CommandLine.Option;

/** The flags that say how a data file was saved. */
final class ReadingOptions {
  @Option(
      names = "--missing",
      paramLabel = "error|drop|mean|level",
      description =
          "For an empty, NA, NaN or Inf cell: stop, drop the row, use the training mean, or make it"
              + " a level of its own (default for fit: level, or drop without a penalty).")
  @Nullable Missing missing;

  @Option(
      names = "--na",
      paramLabel = "TEXT",
      split = ",",
      description =
          "The cells that mean missing, such as -999, in place of the usual ones; '' leaves only"
              + " the empty cell.")
  String @Nullable [] na;

  @Option(
      names = "--unseen",
      paramLabel = "error|mean",
      description =
          "A level that training did not have is an error (the default), or gets the training"
              + " shares.")
  Unseen unseen = Unseen.ERROR;

  @Option(names = "--no-header", description = "The first row is data; columns are named 1, 2, ...")
  boolean noHeader;

  @Option(names = "--header", description = "The first row names the columns, numbers or not.")
  boolean header;

  @Option(
      names = "--encoding",
      paramLabel = "NAME",
      description = "The file's encoding (default: UTF-8).")
  @Nullable Charset encoding;

  @Option(
      names = "--delimiter",
      paramLabel = "CHAR",
      description = "What separates cells, such as ';' or tab (default: taken from the header).")
  @Nullable Character delimiter;

  @Option(
      names = "--decimal",
      paramLabel = "CHAR",
      description = "The decimal mark, '.' or ',' (default: taken from the first rows).")
  @Nullable Character decimal;

  @Option(
      names = "--sheet",
      paramLabel = "NAME|N",
      description = "The sheet of an Excel workbook that has several.")
  @Nullable String sheet;

  DataFile file(Path path) {
    return sheet == null ? withoutSheet(path) : withoutSheet(path).withSheet(sheet);
  }

  /** Test rows need not be in a workbook because the training rows are. */
  DataFile testFile(Path path) {
    return path.toString().matches("(?is).*\\.xls[xm]") ? file(path) : withoutSheet(path);
  }

  private DataFile withoutSheet(Path path) {
    if (header && noHeader) {
      throw new InvalidInputException("--header and --no-header contradict each other. Give one.");
    }
    DataFile file = DataFile.of(path).withUnseen(unseen);
    file = header || noHeader ? file.withHeader(header) : file;
    file = na == null ? file : file.withNa(na);
    file = missing == null ? file : file.withMissing(missing);
    file = encoding == null ? file : file.withEncoding(encoding);
    file = delimiter == null ? file : file.withDelimiter(delimiter);
    return decimal == null ? file : file.withDecimal(decimal);
  }
}
