package org.onsager.app.io;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;
import org.onsager.core.Numbers;

/** Aligned columns for people, with rounded numbers. The first rows fix the widths. */
public final class TableRowWriter implements RowWriter {
  private static final int ROWS_MEASURED = 1000;
  private static final int DIGITS = 7;

  private final Writer out;
  private final int[] widths;
  private final boolean[] numeric;
  private final List<String[]> pending = new ArrayList<>();
  private boolean measuring = true;

  public TableRowWriter(Writer out, List<String> columns) {
    this.out = out;
    this.widths = new int[columns.size()];
    this.numeric = new boolean[columns.size()];
    write(columns);
  }

  @Override
  public void write(List<? extends @Nullable Object> cells) {
    String[] texts = new String[widths.length];
    for (int j = 0; j < texts.length; j++) {
      Object cell = cells.get(j);
      texts[j] =
          cell == null
              ? "NA"
              : cell instanceof Double number
                  ? Numbers.rounded(number, DIGITS)
                  : Markup.printable(cell.toString());
      if (measuring) {
        widths[j] = Math.max(widths[j], texts[j].length());
        numeric[j] |= cell instanceof Number;
      }
    }
    pending.add(texts);
    if (pending.size() == ROWS_MEASURED) {
      measuring = false;
      try {
        finish();
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }

  @Override
  public void finish() throws IOException {
    for (String[] texts : pending) {
      StringJoiner line = new StringJoiner("  ");
      for (int j = 0; j < texts.length; j++) {
        String padding = " ".repeat(Math.max(0, widths[j] - texts[j].length()));
        line.add(numeric[j] ? padding + texts[j] : texts[j] + padding);
      }
      out.write(line.toString().stripTrailing() + "\n");
    }
    pending.clear();
  }
}
