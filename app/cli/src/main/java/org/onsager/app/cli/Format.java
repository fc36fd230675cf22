package org.onsager.app.cli;

import java.io.Writer;
import java.util.List;
import java.util.Locale;
import org.onsager.app.io.CsvRowWriter;
import org.onsager.app.io.RowWriter;
import org.onsager.app.io.TableRowWriter;

/** How results are written. */
enum Format {
  TABLE,
  CSV,
  JSON;

  /** A writer of rows with these columns. */
  RowWriter rows(Writer out, List<String> columns) {
    return switch (this) {
      case TABLE -> new TableRowWriter(out, columns);
      case CSV -> new CsvRowWriter(out, columns);
      case JSON -> new JsonRowWriter(out, columns);
    };
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
