package org.onsager.app.read;

import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.nio.charset.StandardCharsets;
import java.util.Enumeration;
import java.util.Iterator;
import java.util.List;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;
import org.onsager.app.data.DataFile;

/** A reader's rows as CSV in UTF-8, made as they are asked for, so that one parser serves all. */
@SuppressWarnings("JdkObsolete") // SequenceInputStream takes nothing else.
final class RowText implements Enumeration<InputStream> {
  private final Iterator<List<?>> rows;

  private RowText(Iterator<List<?>> rows) {
    this.rows = rows;
  }

  /** The file's settings, changed to those of this text. */
  static DataFile describe(DataFile file) {
    return file.withEncoding(StandardCharsets.UTF_8).withDelimiter(',').withDecimal('.');
  }

  static InputStream of(Iterator<List<?>> rows) {
    return new SequenceInputStream(new RowText(rows)) {
      // The inherited method would fetch every remaining row, only to close it.
      @Override
      public void close() {}
    };
  }

  @Override
  public boolean hasMoreElements() {
    return rows.hasNext();
  }

  @Override
  public InputStream nextElement() {
    StringJoiner line = new StringJoiner(",", "", "\n");
    rows.next().forEach(cell -> line.add(text(cell)));
    return new ByteArrayInputStream(line.toString().getBytes(StandardCharsets.UTF_8));
  }

  private static String text(@Nullable Object cell) {
    return cell == null ? "NA" : '"' + cell.toString().replace("\"", "\"\"") + '"';
  }
}
