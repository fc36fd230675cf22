package org.onsager.app.cli;

import java.nio.charset.Charset;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import org.onsager.app.data.DataFile;
import org.onsager.app.data.Missing;
import picocli.CommandLine.Option;

/** The flags that say how a data file was saved. */
final class ReadingOptions {
  @Option(
      names = "--missing",
      paramLabel = "drop|mean",
      description = "Drop rows with an empty, NA, NaN or Inf cell, or use the training mean.")
  @Nullable Missing missing;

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

  DataFile file(Path path) {
    DataFile file = DataFile.of(path);
    file = missing == null ? file : file.withMissing(missing);
    file = encoding == null ? file : file.withEncoding(encoding);
    file = delimiter == null ? file : file.withDelimiter(delimiter);
    return decimal == null ? file : file.withDecimal(decimal);
  }
}
