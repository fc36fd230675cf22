package org.onsager.app.read;

import de.siegmar.fastcsv.reader.CsvParseException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Collection;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.onsager.app.data.DataFile;
import org.onsager.app.io.Options;
import org.onsager.core.InvalidInputException;
import org.onsager.core.Message;
import org.onsager.core.Numbers;
import org.onsager.core.linear.LinearAlgebra;

/** Steps through the data rows of a delimited file, each checked against the header's width. */
final class CsvCursor {
  private static final double MAX_COUNT = 1e12;
  private final DataFile file;
  private final Preview preview;
  private final Header header;
  private Iterator<RecordCells> records;
  private final int namedWidth;
  private RecordCells cells = new CellBuffer();
  private long row;

  /** The header is the record that has most of the wanted names. */
  CsvCursor(RecordSource source, Collection<String> wanted, Consumer<Message> notices)
      throws IOException {
    this.file = source.file();
    this.preview = source.preview(wanted);
    this.header = new Header(file, preview.columnNames());
    this.records = source.records(preview);
    this.namedWidth =
        IntStream.range(0, header.size()).filter(j -> !header.name(j).isEmpty()).max().orElse(0)
            + 1;
    for (int i = 0; i <= preview.headerIndex(); i++) {
      nextRecord();
    }
    if (preview.headerIndex() > 0) {
      notices.accept(
          Message.of(
              "Skipped "
                  + Cells.count(preview.headerIndex(), "line")
                  + " above the header, which is on line "
                  + cells.line()
                  + "."));
    }
  }

  Header header() {
    return header;
  }

  /** The reader for the decimal mark that these columns use. */
  NumberReader numbers(Collection<Integer> columns) {
    return numbers(columns, List.of());
  }

  /** The same, for a file whose first line is data too. */
  NumberReader numbers(Collection<Integer> columns, List<String> firstRow) {
    Iterator<String> sample =
        Stream.concat(Stream.of(firstRow), preview.rows().stream())
            .flatMap(record -> columns.stream().filter(j -> j < record.size()).map(record::get))
            .iterator();
    return NumberReader.of(file, sample, preview.delimiter() != ';');
  }

  /** Does what a loop over {@link #next} would, with the file read ahead on a second thread. */
  void forEachRow(LinearAlgebra algebra, Runnable action) throws IOException {
    try {
      ReadAhead.run(
          records,
          cells,
          algebra,
          batch -> {
            records = batch;
            try {
              while (next()) {
                action.run();
              }
            } catch (IOException e) {
              throw new UncheckedIOException(e);
            }
          });
    } catch (UncheckedIOException e) {
      throw Objects.requireNonNull(e.getCause());
    }
  }

  boolean next() throws IOException {
    if (!nextRecord()) {
      return false;
    }
    row++;
    boolean fits = cells.size() >= namedWidth;
    for (int j = namedWidth; j < cells.size(); j++) {
      fits &= cells.isBlank(j);
    }
    if (!fits) {
      throw place()
          .error(
              Message.of(
                      "it has ",
                      Cells.count(cells.size(), "cell"),
                      ", but the header names ",
                      Cells.count(namedWidth, "column"),
                      ".")
                  .mend(
                      "Look for an unclosed quote, or a cell that holds the delimiter and needs"
                          + " quotes; ",
                      Options.DELIMITER,
                      " names another one."));
    }
    requireClosedQuote();
    return true;
  }

  /** FastCSV lets an unclosed quote in the last column swallow the rows below without complaint. */
  private void requireClosedQuote() {
    if (cells instanceof CellBuffer parsed && parsed.hasLineBreak(namedWidth - 1)) {
      String text = cells.text(namedWidth - 1);
      if (text.lines()
          .skip(1)
          .allMatch(
              line ->
                  line.isBlank()
                      || line.chars().filter(c -> c == preview.delimiter()).count()
                          >= namedWidth - 1)) {
        throw place()
            .error(
                header.name(namedWidth - 1),
                Message.of(
                    "a quote is not closed, so the rows below have become part of this cell."));
      }
    }
  }

  private boolean nextRecord() throws IOException {
    try {
      while (records.hasNext()) {
        cells = records.next();
        if (!cells.isBlank()) {
          return true;
        }
      }
      return false;
    } catch (UncheckedIOException e) {
      throw Objects.requireNonNull(e.getCause());
    } catch (CsvParseException e) {
      throw new InvalidInputException(
          file
              + ", line "
              + cells.line()
              + ": a quote is misplaced or not closed. Inside a quoted cell, write a quote twice.",
          e);
    }
  }

  RecordCells cells() {
    return cells;
  }

  Place place() {
    return new Place(file, row, cells.line());
  }

  InvalidInputException error(int column, Message problem) {
    return place().error(header.name(column), problem);
  }

  /** Refuses a count in this cell that is no whole number of rows. A missing one is NaN. */
  double requireCount(double count, int column) {
    if (count < 0 || count > MAX_COUNT || count > Math.floor(count)) {
      throw error(
          column,
          Message.of(
                  "the count is ",
                  Numbers.exact(count),
                  ", but must be a whole number from 0 to 1e12.")
              .mend("For other weights, use ", Options.WEIGHTS, "."));
    }
    return count;
  }
}
