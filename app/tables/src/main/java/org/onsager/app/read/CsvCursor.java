package org.onsager.app.read;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Collection;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.onsager.app.data.DataFile;
import org.onsager.app.io.Options;
import org.onsager.core.InvalidInputException;
import org.onsager.core.Message;
import org.onsager.core.Names;
import org.onsager.core.Numbers;
import org.onsager.core.linear.LinearAlgebra;
import org.onsager.scorer.model.Offset;

/** Steps through the data rows of a delimited file, each checked against the header's width. */
final class CsvCursor implements CurrentRow {
  private static final double MAX_COUNT = 1e12;
  private final DataFile file;
  private final Preview preview;
  private final boolean delimited;
  private Header header;
  private Iterator<RecordCells> records;
  private final int namedWidth;
  private RecordCells cells = new CellBuffer();
  private long row;

  /** The header is the record that has most of the wanted names. */
  CsvCursor(RecordSource source, Collection<String> wanted, Consumer<Message> notices)
      throws IOException {
    this.file = source.file();
    this.preview = source.preview(wanted);
    this.delimited = !(source instanceof SuppliedRows);
    this.header = new Header(file, preview.header());
    this.records = source.records(preview);
    this.namedWidth = Math.max(1, header.width());
    if (preview.header().equals(List.of(""))) {
      // Reading on finds the fault, if there is one.
      nextRecord();
      throw InvalidInputException.of("%s has no header or row that can be read.", file);
    }
    boolean headed = file.header().orElse(true);
    for (int i = headed ? 0 : 1; i <= preview.title(); i++) {
      nextRecord();
    }
    if (preview.title() > 0) {
      String below = headed ? "the header, which is on line " + cells.line() : "the first row";
      notices.accept(
          Message.format("Skipped %s above %s.", Cells.count(preview.title(), "line"), below));
    }
  }

  /** Whether what was taken for the header looks like a row of data. */
  boolean lacksHeader() {
    return HeaderRow.looksLikeData(preview.header(), preview.rows())
        && !HeaderRow.countsUp(preview.header());
  }

  /** Refuses to take for names what may be the first row of data, unless it was declared either. */
  void requireHeader() {
    if (file.header().isEmpty() && lacksHeader()) {
      throw new InvalidInputException(
          Message.format(
                  "%s seems to have no header: line %s looks like a row of data (%s).",
                  file, cells.line(), Names.list(preview.header()))
              .mend(
                  "If it is one, %s names the columns 1, 2 and so on; if these are names, say so"
                      + " with %s.",
                  Options.NO_HEADER, Options.HEADER));
    }
  }

  /** Numbers the columns of a file without a header as if the one of this number were there too. */
  void skipNumber(int number) {
    IntStream numbers = IntStream.rangeClosed(1, width() + 1).filter(j -> j != number);
    header = new Header(file, numbers.mapToObj(Integer::toString).toList());
  }

  /** The number of columns, but for empty ones at the end. */
  int width() {
    return namedWidth;
  }

  Header header() {
    return header;
  }

  Preview preview() {
    return preview;
  }

  /** The reader for the decimal mark that these columns use. */
  NumberReader numbers(Collection<Integer> columns) {
    return numbers(columns, List.of(), Optional.empty());
  }

  /** The same, with any first line that is data too, and any mark of a model's training file. */
  NumberReader numbers(
      Collection<Integer> columns, List<String> firstRow, Optional<Character> trained) {
    Iterator<String> sample =
        Stream.concat(Stream.of(firstRow), preview.rows().stream())
            .flatMap(record -> columns.stream().filter(j -> j < record.size()).map(record::get))
            .iterator();
    return NumberReader.of(file, sample, preview.splitting().mark() != ';', trained);
  }

  /** Does what a loop over {@link #next} would, with a file parsed on the back end's threads. */
  void forEachRow(Optional<LinearAlgebra> algebra, NumberReader numbers, Runnable action)
      throws IOException {
    Consumer<Iterator<RecordCells>> consumer =
        batch -> {
          records = batch;
          try {
            while (next()) {
              action.run();
            }
          } catch (IOException e) {
            throw new UncheckedIOException(e);
          }
        };
    try {
      if (algebra.isPresent() && records instanceof ChunkedRecords chunks) {
        chunks.forEachBatch(algebra.get(), numbers.mark(), consumer);
      } else {
        consumer.accept(records);
      }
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
      throw place().error(misfit());
    }
    return true;
  }

  private Message misfit() {
    if (!delimited && cells.size() > namedWidth) {
      return Message.format(
          "it has a value beyond the %s. Name its column, or clear it.",
          Cells.count(namedWidth, "named column"));
    }
    String cause =
        preview.splitting().mark() == ' '
            ? "Between spaces, a cell that holds a space needs quotes, and an empty one needs NA"
            : "Look for an unclosed quote, or a cell that holds the delimiter and needs quotes";
    return Message.format(
            "it has %s, but the header names %s.",
            Cells.count(cells.size(), "cell"), Cells.count(namedWidth, "column"))
        .mend("%s; %s names another delimiter.", cause, Options.DELIMITER);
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
    } catch (MalformedRecordException e) {
      throw e.in(file);
    }
  }

  @Override
  public RecordCells cells() {
    return cells;
  }

  @Override
  public Place place() {
    return new Place(file, row, cells.line());
  }

  private InvalidInputException error(int column, Message problem) {
    return place().errorIn(header.name(column), problem);
  }

  /** Refuses a weight in this cell that is negative. A missing one is NaN. */
  double requireWeight(double weight, int column) {
    if (weight < 0) {
      throw error(
          column,
          Message.format("the weight is %s, but must be zero or more.", Numbers.exact(weight)));
    }
    return weight;
  }

  /** The offset that this cell stands for. */
  double offset(Offset role, double cell, int column) {
    return Schemas.term(role, cell, fault -> error(column, fault));
  }

  /** Refuses a count in this cell that is no whole number of rows. A missing one is NaN. */
  double requireCount(double count, int column) {
    if (count < 0 || count > MAX_COUNT || count > Math.floor(count)) {
      throw error(
          column,
          Message.format(
                  "the count is %s, but must be a whole number from 0 to 1e12.",
                  Numbers.exact(count))
              .mend("For other weights, use %s.", Options.WEIGHTS));
    }
    return count;
  }
}
