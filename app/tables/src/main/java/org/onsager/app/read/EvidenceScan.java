package org.onsager.app.read;

import com.google.common.collect.Iterables;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.onsager.algorithms.shard.Shards;
import org.onsager.app.data.DataFile;
import org.onsager.app.data.DistributedTable;
import org.onsager.core.plugin.Context;

/**
 * The first pass over a distributed table. Each part is read by the collectors of a local fit, and
 * gives back only the cells that told them something new. Collectors that take those few cells then
 * read each column as if they had taken all.
 */
record EvidenceScan(PartFormat format) implements DistributedTable.Summary<EvidenceScan.Found> {

  /** A column with more words than this is an identifier, or too wide to fit. All months fit in. */
  static final int MAX_SPELLINGS = 2 * Shards.MAX_COLUMNS;

  private static final int ROWS_HELD = 1024;

  /**
   * What some rows showed.
   *
   * @param weighed how many do not have the weight 0
   * @param kept how many of those have all but their inputs
   * @param columns as {@link TableColumns#all}
   */
  record Found(long rows, long weighed, long kept, List<Evidence> columns)
      implements Serializable {}

  /**
   * What they showed of one column.
   *
   * @param kept its values in the kept rows
   */
  record Evidence(
      ColumnCollector.Content content,
      List<Witness> cells,
      ColumnCollector.Kinds kinds,
      ValueCounts kept)
      implements Serializable {}

  /**
   * One cell, and where it is.
   *
   * @param matters as in {@link ColumnCollector#take}
   */
  record Witness(Object value, boolean matters, String part, long row, long line)
      implements Serializable {

    /** Has a collector take it. The file has the table's settings. */
    void tell(ColumnCollector collector, DataFile file) {
      record Alone(RecordCells cells, Place place) implements CurrentRow {}
      collector.take(
          new Alone(
              new SuppliedRows.Row(line, Collections.nCopies(collector.index() + 1, value)),
              new Place(file.withName(part), row, line)),
          matters);
    }
  }

  /** Opens a part for a task that goes through it by {@link #next}. */
  static TableColumns open(PartFormat format, DistributedTable.Part part, Context context) {
    TableColumns columns =
        PartSource.unchecked(format.file(part.name()), () -> format.columns(part, context));
    columns.all().forEach(column -> column.limitSpellings(MAX_SPELLINGS));
    return columns;
  }

  /** Moves to the next row, and keeps the collectors' memory bounded. */
  static boolean next(TableColumns columns) {
    if (columns.cursor().place().row() % ROWS_HELD == 0) {
      columns.all().forEach(ColumnCollector::forgetRows);
    }
    return PartSource.unchecked(columns.source().file(), columns.cursor()::next);
  }

  @Override
  public Found read(DistributedTable.Part part, Context context) {
    TableColumns columns = open(format, part, context);
    CsvCursor cursor = columns.cursor();
    List<ColumnCollector> all = columns.all();
    int[] known = all.stream().mapToInt(ColumnCollector::knowledge).toArray();
    List<List<Witness>> cells =
        Stream.<List<Witness>>generate(ArrayList::new).limit(all.size()).toList();
    List<ValueCounts> values = Stream.generate(() -> new ValueCounts(0)).limit(all.size()).toList();
    long kept = 0;
    while (next(columns)) {
      boolean keep = columns.takeRow();
      kept += keep ? 1 : 0;
      for (int j = 0; j < known.length; j++) {
        ColumnCollector column = all.get(j);
        if (keep) {
          values.get(j).add(column.last(), 1);
        }
        if (column.knowledge() != known[j]) {
          known[j] = column.knowledge();
          Place place = cursor.place();
          cells
              .get(j)
              .add(
                  new Witness(
                      cursor.cells().value(column.index()),
                      column.gap().isPresent(),
                      part.name(),
                      place.row(),
                      place.line()));
        }
      }
    }
    return new Found(
        cursor.place().row(),
        kept + columns.dropped(),
        kept,
        IntStream.range(0, known.length)
            .mapToObj(
                j ->
                    new Evidence(
                        all.get(j).content(), cells.get(j), all.get(j).kinds(), values.get(j)))
            .toList());
  }

  @Override
  public Found merge(Found first, Found second) {
    DataFile file = format.file("");
    return new Found(
        first.rows() + second.rows(),
        first.weighed() + second.weighed(),
        first.kept() + second.kept(),
        IntStream.range(0, first.columns().size())
            .mapToObj(j -> merge(first.columns().get(j), second.columns().get(j), file))
            .toList());
  }

  /** Of the later cells, only those stay that are news after the earlier ones. */
  private static Evidence merge(Evidence first, Evidence second, DataFile file) {
    NumberReader numbers =
        NumberReader.of(file, Collections.emptyIterator(), true, Optional.empty());
    ColumnCollector collector =
        new ColumnCollector(
            "",
            0,
            numbers,
            new MissingCells(file, numbers),
            first.content(),
            new DateCollector(file.dateFormat(), false));
    collector.limitSpellings(MAX_SPELLINGS);
    List<Witness> cells = new ArrayList<>();
    for (Witness cell : Iterables.concat(first.cells(), second.cells())) {
      int known = collector.knowledge();
      cell.tell(collector, file);
      if (collector.knowledge() != known) {
        cells.add(cell);
      }
    }
    return new Evidence(
        first.content(),
        cells,
        first.kinds().plus(second.kinds()),
        first.kept().merge(second.kept()));
  }
}
