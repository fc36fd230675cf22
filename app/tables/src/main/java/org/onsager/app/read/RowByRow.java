package org.onsager.app.read;

import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.onsager.app.data.DataFile;
import org.onsager.app.data.DistributedTable;
import org.onsager.app.io.OptionMap;
import org.onsager.scorer.model.Layout;
import org.onsager.scorer.row.CellText;

/**
 * Encodes rows that come one at a time, as {@link Rows#scan} does a file's. It belongs to one
 * thread.
 */
public final class RowByRow {
  private final Deque<List<?>> waiting = new ArrayDeque<>();
  private final DataFile file;
  private final CsvRows rows;

  /**
   * Refuses names that lack a column of the layout.
   *
   * @param settings for reading, as {@link OptionMap#words} gives them
   * @param name what messages call the rows
   * @param names as the first row of a {@link org.onsager.app.data.DataReader}
   */
  public RowByRow(
      Layout.Named layout, Map<String, List<String>> settings, String name, List<?> names) {
    this.file =
        Schemas.under(
            layout.conventions(),
            PartFormat.file(OptionMap.ofWords(settings), name).withHeader(true));
    SuppliedRows heading = new SuppliedRows(file, List.<List<?>>of(names).spliterator());
    List<String> header = heading.preview(List.of()).header();
    waiting.add(names);
    PartSource source =
        new PartSource(
            new PartFormat(settings, new Delimited(',', false), header, 0, header, Map.of()),
            new DistributedTable.Records(
                name, Stream.<List<?>>generate(waiting::remove).iterator()),
            file);
    this.rows =
        PartSource.unchecked(
            file, () -> new CsvRows(source, layout, List.of(), Optional.empty(), notice -> {}));
    IntStream.range(0, names.size()).filter(rows::reads).forEach(heading::requireFlat);
  }

  /** Whether the layout needs the column at this position. */
  public boolean reads(int column) {
    return rows.reads(column);
  }

  /** The row, which is valid until the next is read. After a fault, no other can be. */
  public Rows.Row read(List<?> cells) {
    // A file's blank rows are passed over, and this one needs an answer.
    boolean blank =
        cells.stream()
            .allMatch(cell -> cell instanceof String text && CellText.strip(text).isEmpty());
    waiting.add(blank ? Collections.nCopies(cells.size(), null) : cells);
    PartSource.unchecked(file, rows::next);
    Rows.Row row = rows.encoded();
    rows.requireNoFaults();
    return row;
  }
}
