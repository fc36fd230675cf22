package org.onsager.app.read;

import com.google.common.base.Splitter;
import com.google.common.base.Throwables;
import com.google.common.collect.AbstractIterator;
import de.siegmar.fastcsv.reader.AbstractBaseCsvCallbackHandler;
import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import java.io.BufferedReader;
import java.io.Reader;
import java.io.Serializable;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.onsager.app.read.MalformedRecordException.Kind;
import org.onsager.scorer.row.CellText;

/**
 * Cells with a character between them, and perhaps quotes around them.
 *
 * @param runs whether any run of spaces and tabs is one delimiter
 */
record Delimited(char mark, boolean runs) implements Splitting, Serializable {
  static final Delimited SPACES = new Delimited(' ', true);

  /** In characters. */
  static final int MAX_CELL = 1 << 24;

  @Override
  public Iterator<RecordCells> records(BufferedReader text, int width) {
    return records(text, width, 0, new CellBuffer());
  }

  /** The same for a text below so many lines, with the cells in this buffer. */
  Iterator<RecordCells> records(Reader text, int width, long linesAbove, CellBuffer cells) {
    Handler handler = new Handler(this, width, linesAbove, cells);
    Iterator<RecordCells> parsed =
        CsvReader.builder()
            .fieldSeparator(mark)
            .allowExtraFields(true)
            .allowMissingFields(true)
            // Room for a block beyond the longest cell, so that the filter is the first to object.
            .maxBufferSize(MAX_CELL + (1 << 16))
            .build(handler, new QuoteFilter(text, this, cells::line))
            .iterator();
    return new AbstractIterator<>() {
      @Override
      protected @Nullable RecordCells computeNext() {
        try {
          return parsed.hasNext() ? parsed.next() : endOfData();
        } catch (CsvParseException e) {
          // The parser wraps whatever is thrown, and the filter has left it one fault of its own.
          for (Throwable cause : Throwables.getCausalChain(e)) {
            if (!(cause instanceof CsvParseException)) {
              Throwables.throwIfUnchecked(cause);
            }
          }
          throw new MalformedRecordException(Kind.LONG_CELL, cells.line(), 0);
        }
      }
    };
  }

  /** Fills one buffer with each record, and refuses a cell that has swallowed rows. */
  private static final class Handler extends AbstractBaseCsvCallbackHandler<RecordCells> {
    private final CellBuffer cells;
    private final long linesAbove;
    private final Delimited format;
    private final int width;

    /** The cells that span lines, as they were written, by position. */
    private final Map<Integer, String> spanning = new LinkedHashMap<>();

    Handler(Delimited format, int width, long linesAbove, CellBuffer cells) {
      this.cells = cells;
      this.linesAbove = linesAbove;
      this.format = format;
      this.width = width;
    }

    @Override
    protected void handleBegin(long line) {
      cells.begin(linesAbove + line);
      spanning.clear();
    }

    @Override
    protected void handleField(int index, char[] buffer, int offset, int length, boolean quoted) {
      for (int at = offset; quoted && at < offset + length; at++) {
        if (buffer[at] == '\n' || buffer[at] == '\r') {
          spanning.put(cells.size(), new String(buffer, offset, length));
          break;
        }
      }
      if (length > 0 || quoted || !format.runs()) {
        cells.add(buffer, offset, offset + length);
      }
    }

    @Override
    protected RecordCells buildRecord() {
      if (!spanning.isEmpty() && width > 0) {
        refuseRowsInCells();
      }
      return cells;
    }

    /** Two stray quotes make a well-formed cell of all rows between them. */
    private void refuseRowsInCells() {
      long lineBreaks = 0;
      for (Map.Entry<Integer, String> cell : spanning.entrySet()) {
        List<String> lines = Splitter.onPattern("\r\n?|\n").splitToList(cell.getValue());
        lineBreaks += lines.size() - 1;
        if (areRows(lines, cell.getKey())) {
          throw new MalformedRecordException(Kind.ROWS_IN_CELL, cells.line(), lineBreaks);
        }
      }
    }

    /**
     * Whether most lines fit as rows: the first as the end of one, from this column on, and the
     * last as the start of one, whose end is the rest of the record.
     */
    private boolean areRows(List<String> lines, int column) {
      int after = cells.size() - 1 - column;
      int votes = 0;
      for (int k = 0; k < lines.size(); k++) {
        int from = k == 0 ? column : 0;
        int to = k == lines.size() - 1 ? width - after : width;
        if (to - from > 1 && !lines.get(k).isBlank()) {
          votes += fits(lines.get(k), from, to, column) ? 1 : -1;
        }
      }
      return votes > 0;
    }

    /**
     * A row has numbers where this record has; failing those, prose has spaces after its commas.
     */
    private boolean fits(String line, int from, int to, int column) {
      Splitter splitter = Splitter.on(format.mark()).trimResults();
      List<String> parts =
          (format.runs() ? splitter.omitEmptyStrings() : splitter).splitToList(line);
      if (parts.size() != to - from) {
        return false;
      }
      boolean numbers = false;
      for (int j = from; j < to; j++) {
        String part = parts.get(j - from);
        int own = j <= column ? j : j - width + cells.size();
        if (j != column && (j < column || own > column) && Cells.looksNumeric(cells.text(own))) {
          if (!Cells.looksNumeric(part) && !CellText.isMissing(part)) {
            return false;
          }
          numbers = true;
        }
      }
      return numbers || !(format.mark() == ' ' || line.contains(format.mark() + " "));
    }
  }
}
