package org.onsager.app.io;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import java.io.IOException;
import java.io.Writer;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.onsager.core.Numbers;

/** CSV with exact numbers, in which no text is taken for a formula by a spreadsheet. */
public final class CsvRowWriter implements RowWriter {
  private static final String FORMULA_STARTS = "=+-@\t\r";

  private final CsvWriter csv;

  public CsvRowWriter(Writer out, List<String> columns) {
    this.csv = CsvWriter.builder().lineDelimiter(LineDelimiter.LF).bufferSize(0).build(out);
    write(columns);
  }

  @Override
  public void write(List<? extends @Nullable Object> cells) {
    String[] texts = new String[cells.size()];
    Arrays.setAll(texts, j -> text(cells.get(j)));
    csv.writeRecord(texts);
  }

  private static String text(@Nullable Object cell) {
    if (cell instanceof Double number) {
      return Numbers.exact(number);
    }
    String text = cell == null ? "" : cell.toString();
    boolean formula =
        !text.isEmpty()
            && FORMULA_STARTS.indexOf(text.charAt(0)) >= 0
            && Numbers.parse(text).isEmpty();
    return formula ? "'" + text : text;
  }

  @Override
  public void finish() throws IOException {
    csv.flush();
  }
}
