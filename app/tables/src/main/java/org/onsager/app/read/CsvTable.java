package org.onsager.app.read;

import com.google.common.primitives.Doubles;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.IntToDoubleFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.onsager.app.data.DataFile;
import org.onsager.app.data.Missing;
import org.onsager.app.io.Options;
import org.onsager.core.InvalidInputException;
import org.onsager.core.Message;
import org.onsager.core.linear.LinearAlgebra;
import org.onsager.core.linear.Vectors;
import org.onsager.scorer.model.Offset;

/** Reads a delimited file into columns. Rows that are dropped or have no weight leave no trace. */
final class CsvTable {

  private static final int CELLS_PER_MEMORY_CHECK = 1 << 20;

  /** A level's text and its places in the maps take the room of so many numbers. */
  private static final int ENTRIES_PER_LEVEL = 16;

  private final RecordSource source;
  private final Consumer<Message> notices;
  private final TableColumns collected;
  private final CsvCursor cursor;
  private final ColumnParts parts;
  private final List<String> ignoredNames;
  private final List<ColumnCollector> inputs;
  private final List<KeyCollector> keys;

  private final DoubleList lineList = new DoubleList();
  private final BitSet kept = new BitSet();

  /** The last row that is labelled as a total, and how many are. */
  private @Nullable Place total;

  private long totals;

  CsvTable(RecordSource source, Roles roles, Missing usual, Consumer<Message> notices)
      throws IOException {
    this.source = source;
    this.notices = notices;
    this.collected = new TableColumns(source, roles, usual, notices);
    this.cursor = collected.cursor();
    this.parts = collected.parts();
    this.ignoredNames = roles.ignored();
    this.inputs = collected.inputs();
    this.keys =
        parts.keys().map(j -> new KeyCollector(cursor, j, collected.missingCells())).toList();
  }

  /** A back end lends its threads. */
  Table read(Optional<LinearAlgebra> algebra) throws IOException {
    long headerLine = cursor.cells().line();
    source.recordCount().ifPresent(count -> requireMemory(count - 1, 1));
    cursor.forEachRow(algebra, collected.numbers(), () -> collectRow(headerLine));
    double[] lines = lineList.drain();
    collected.requireRows(lines.length);
    IntToDoubleFunction repeats =
        collected
            .column(Options.COUNTS)
            .<IntToDoubleFunction>map(counts -> Doubles.asList(counts.numbers())::get)
            .orElse(row -> 1);
    List<ColumnCollector> identifiers = collected.leaveOut(input -> input.census(kept, repeats));
    long dropped = collected.dropped() + dropGaps();
    int[] rows = kept.stream().toArray();
    Set<ColumnCollector> unusable = collected.checkCells();
    List<Column> columns = new ArrayList<>();
    for (ColumnCollector input : inputs) {
      if (!unusable.contains(input) && (rows.length > 0 || input.isEmpty())) {
        Column column = input.finish(rows);
        long present = column.present();
        columns.add(collected.checkInput(input, column, present, rows.length - present));
      }
    }
    List<Column> labels =
        collected.responses().stream()
            .map(
                each ->
                    collected.checkTarget(
                        each, each.finish(unusable.contains(each) ? new int[0] : rows)))
            .toList();
    Optional<Message> totalRow =
        Optional.ofNullable(total)
            .filter(last -> totals == 1 && last.row() == lines.length && lines.length > 1)
            .map(
                last ->
                    Message.format("%s seems to hold the totals of the rows above.", last)
                        .mend("If so, remove it."));
    // No setting that would get round its faults should be advised.
    if (totalRow.isPresent() && collected.hasFaults()) {
      throw new InvalidInputException(totalRow.get());
    }
    collected.conclude(rows.length, dropped, lines.length);
    totalRow.filter(unused -> kept.get(lines.length - 1)).ifPresent(notices);
    List<Column> shown =
        columns.stream().filter(column -> !parts.hidden().contains(column.name())).toList();
    Suspects.counters(shown, rows, ignoredNames).ifPresent(notices);
    Suspects.sentinels(
            Stream.concat(columns.stream(), labels.stream()).toList(), collected.missingCells())
        .ifPresent(notices);
    Suspects.packedDates(columns).ifPresent(notices);
    return table(columns, labels, keys(columns, identifiers, rows), rows, lines);
  }

  /** Takes the columns that are finished, and finishes those of the other parts. */
  private Table table(
      List<Column> columns, List<Column> labels, List<Key> found, int[] rows, double[] lines)
      throws IOException {
    DataFile file = source.file();
    Function<ColumnCollector, double[]> values = column -> column.finish(rows).values();
    double[] rowCounts =
        collected
            .column(Options.COUNTS)
            .map(values)
            .orElseGet(() -> Vectors.filled(rows.length, 1));
    double[] rowWeights =
        collected
            .column(Options.WEIGHTS)
            .map(values)
            .map(own -> Vectors.product(rowCounts, own))
            .orElse(rowCounts);
    InputLayout layout = collected.inputLayout();
    Optional<Offset> offsetRole = layout.offset();
    double[] offsets =
        offsetRole
            .map(Schemas::setting)
            .flatMap(collected::column)
            .map(values)
            .orElseGet(() -> new double[rows.length]);
    if (offsetRole.isPresent()) {
      Arrays.setAll(
          offsets, i -> Schemas.term(offsetRole.get(), offsets[i], InvalidInputException::new));
    }
    Optional<int[]> groups =
        collected
            .column(Options.FOLD_COLUMN)
            .map(values)
            .map(codes -> Arrays.stream(codes).mapToInt(code -> (int) code).toArray())
            .or(
                () ->
                    collected
                        .column(Options.TIME_COLUMN)
                        .map(time -> time.finish(rows).timeRanks()));

    IntFunction<String> places =
        i -> new Place(file, rows[i] + 1L, (long) lines[rows[i]]).toString();
    List<Target> targets =
        labels.stream().map(column -> new Target(column, rowWeights, places)).toList();
    CsvInputs plain = new CsvInputs(columns, rowWeights, layout);
    Table table =
        new Table(
            plain,
            targets.get(0),
            targets.subList(1, targets.size()),
            rowWeights,
            offsets,
            rowCounts,
            collected.column(Options.TRUTH).map(values),
            groups,
            found,
            collected.readings(),
            columns.stream().map(Column::values).toList(),
            source.sha256());
    return parts.formula().isEmpty()
        ? table
        : table.withInputs(plain.expanded(table, parts.formula(), parts.hidden()));
  }

  /**
   * Says how many. If a missing cell is an error, the other checks see the rows that means keep.
   */
  private int dropGaps() {
    int before = kept.cardinality();
    if (collected.missing() == Missing.DROP) {
      inputs.forEach(input -> kept.andNot(input.gaps()));
    }
    return before - kept.cardinality();
  }

  private List<Key> keys(List<Column> columns, List<ColumnCollector> identifiers, int[] rows) {
    List<Key> found = new ArrayList<>();
    identifiers.stream()
        .filter(each -> each.mixture().isEmpty())
        .forEach(each -> found.add(each.finish(rows).asKey(false)));
    for (Column column : columns) {
      boolean input = !parts.hidden().contains(column.name());
      if (column.dates() || !input) {
        found.add(column.asKey(input));
      }
    }
    keys.forEach(key -> found.add(key.finish(rows)));
    return found;
  }

  private void collectRow(long headerLine) {
    keys.forEach(KeyCollector::take);
    if (collected.takeRow()) {
      kept.set(lineList.size());
    }
    if (Suspects.isTotal(cursor.cells().text(0))) {
      total = cursor.place();
      totals++;
    }
    long line = cursor.cells().line();
    lineList.add((double) line);
    int rows = lineList.size();
    int rowsPerCheck = 1 + CELLS_PER_MEMORY_CHECK / (inputs.size() + 1);
    if (rows % (1 + rowsPerCheck / 16) == 0) {
      requireMemory(rows, source.shareRead());
    }
    // Only a large file is worth counting, and only while each line is a row.
    if (rows == rowsPerCheck && line - headerLine <= rows + 1) {
      reserve(line - rows);
    }
  }

  private void requireMemory(long rows, double share) {
    double words =
        ENTRIES_PER_LEVEL * inputs.stream().mapToDouble(ColumnCollector::levelCount).sum();
    if (!CsvInputs.fitsMemory((double) rows * (inputs.size() + 3) + words)) {
      double entries = (double) rows * (inputs.size() + keys.size() + 3) + words;
      throw WholeFile.refusal(
          source.file(),
          rows,
          share,
          CsvInputs.fitBytes((double) rows, entries),
          0,
          CsvInputs.LESS_DATA);
    }
  }

  /** Gives each input its final array, since growing it would leave a second matrix as garbage. */
  private void reserve(long linesAbove) {
    int width = inputs.size() + 3;
    long most = CsvInputs.mostRows(width);
    long rows = source.lineCount(most + linesAbove).orElse(0) - linesAbove;
    if (rows > 0 && rows <= most && CsvInputs.fitsMemory((double) rows * width)) {
      inputs.forEach(input -> input.reserve((int) rows));
    }
  }
}
