package org.onsager.app.cli;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.onsager.app.io.Json;
import org.onsager.app.io.RowWriter;

/** A JSON array with an object on each line. */
final class JsonRowWriter implements RowWriter {
  private final Writer out;
  private final List<String> columns;
  private boolean started;

  JsonRowWriter(Writer out, List<String> columns) {
    this.out = out;
    this.columns = columns;
  }

  @Override
  public void write(List<? extends @Nullable Object> cells) {
    Map<String, @Nullable Object> row = new LinkedHashMap<>();
    for (int j = 0; j < columns.size(); j++) {
      row.put(columns.get(j), cells.get(j));
    }
    try {
      out.write((started ? ",\n  " : "[\n  ") + Json.line(row));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    started = true;
  }

  @Override
  public void finish() throws IOException {
    out.write(started ? "\n]\n" : "[]\n");
  }
}
