package org.onsager.app.read;

import com.google.common.primitives.Doubles;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.IntToDoubleFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.onsager.app.data.ColumnReading;
import org.onsager.app.data.DataFile;
import org.onsager.app.data.Missing;
import org.onsager.app.io.Option;
import org.onsager.app.io.Options;
import org.onsager.app.read.ColumnCollector.Content;
import org.onsager.app.read.ColumnFaults.Cure;
import org.onsager.core.InvalidInputException;
import org.onsager.core.Message;
import org.onsager.core.linear.LinearAlgebra;
import org.onsager.core.linear.Vectors;
import org.onsager.scorer.model.Conventions;
import org.onsager.scorer.model.Offset;
import org.onsager.scorer.row.Amount;
import org.onsager.scorer.row.DateStyle;

/** Reads a delimited file into columns. Rows that are dropped or have no weight leave no trace. */
final class CsvTable {

  private static final int CELLS_PER_MEMORY_CHECK = 1 << 20;

  /** A level's text and its places in the maps take the room of so many numbers. */
  private static final int ENTRIES_PER_LEVEL = 16;

  private final RecordSource source;
  private final Consumer<Message> notices;
  private final Missing missing;
  private final CsvCursor cursor;
  private final ColumnParts parts;
  private final NumberReader numbers;
  private final MissingCells missingCells;
  private final List<String> ignoredNames;
  private final boolean additive;
  private final Optional<Offset> offsetRole;

  private final List<ColumnCollector> responses;
  private final Map<Option<String>, ColumnCollector> named = new LinkedHashMap<>();
  private final Optional<ColumnCollector> weights;
  private final Optional<ColumnCollector> counts;
  private final Optional<ColumnCollector> offset;
  private final List<ColumnCollector> inputs = new ArrayList<>();
  private final List<KeyCollector> keys;
  private final List<Integer> unnamed;

  /** The columns that need only have a value in a row. */
  private final List<ColumnCollector> required = new ArrayList<>();

  private final DoubleList lineList = new DoubleList();
  private final BitSet kept = new BitSet();
  private long dropped;

  /** The last row that is labelled as a total, and how many are. */
  private @Nullable Place total;

  private long totals;

  CsvTable(RecordSource source, Roles roles, Missing usual, Consumer<Message> notices)
      throws IOException {
    this.source = source;
    this.notices = notices;
    this.missing = source.file().missing().orElse(usual);
    this.cursor = new CsvCursor(source, roles.target().stream().toList(), notices);
    cursor.requireHeader();
    this.ignoredNames = roles.ignored();
    this.additive = roles.options().has(Options.ADDITIVE);
    this.parts = new ColumnParts(source, cursor.header(), roles, notices);
    parts.used().forEach(source::requireFlat);
    this.numbers = cursor.numbers(parts.used().filter(j -> !parts.isCategory(j)).toList());
    this.missingCells = new MissingCells(source.file(), numbers);

    this.responses = parts.responses().map(j -> declared(j, Content.LABELS)).toList();
    parts.named().forEach((part, j) -> named.put(part, collector(j, content(part))));
    this.weights = column(Options.WEIGHTS);
    this.counts = column(Options.COUNTS);
    this.offset = roles.offset().map(Schemas::setting).flatMap(this::column);
    this.offsetRole =
        offset.map(column -> new Offset(column.name(), roles.offset().orElseThrow().exposure()));
    this.keys = parts.keys().map(j -> new KeyCollector(cursor, j, missingCells)).toList();
    this.unnamed = parts.unnamed();
    parts.inputs().forEach(j -> inputs.add(declared(j, Content.INPUT)));
    required.addAll(responses);
    required.addAll(named.values());
    Stream.of(weights, counts, offset).flatMap(Optional::stream).forEach(required::remove);
  }

  private static Content content(Option<String> part) {
    return part.equals(Options.FOLD_COLUMN)
        ? Content.LEVELS
        : part.equals(Options.TIME_COLUMN) ? Content.INPUT : Content.NUMBERS;
  }

  private ColumnCollector collector(int column, Content content) {
    // The parts of a date are those of the place where it was written.
    boolean localClock =
        content == Content.INPUT
            && (additive || parts.formula().takesDates(cursor.header().name(column)));
    return new ColumnCollector(
        cursor,
        column,
        numbers,
        missingCells,
        content,
        new DateCollector(source.file().dateFormat(), localClock));
  }

  /** For a column that may have been declared a category. */
  private ColumnCollector declared(int column, Content usual) {
    return collector(
        column,
        parts.isCategory(column)
            ? Content.LEVELS
            : parts.isNamedNumber(column) ? Content.NUMBERS : usual);
  }

  private Optional<ColumnCollector> column(Option<String> part) {
    return Optional.ofNullable(named.get(part));
  }

  /** A back end lends its threads. */
  Table read(Optional<LinearAlgebra> algebra) throws IOException {
    long headerLine = cursor.cells().line();
    source.recordCount().ifPresent(count -> requireMemory(count - 1, 1));
    // A pipe may keep a second thread waiting, and a user's reader may belong to this one.
    if (algebra.isPresent() && source.isRegularFile()) {
      cursor.forEachRow(algebra.get(), () -> collectRow(headerLine));
    } else {
      while (cursor.next()) {
        collectRow(headerLine);
      }
    }
    double[] lines = lineList.drain();
    DataFile file = source.file();
    if (lines.length == 0) {
      throw InvalidInputException.of("%s has a header but no rows.", file);
    }
    ColumnFaults faults = new ColumnFaults(file, cursor.header(), missingCells);
    List<Message> doubts = new ArrayList<>();
    Map<Integer, ColumnReading> readings = new TreeMap<>();
    List<ColumnCollector> identifiers = identifiers(faults);
    for (ColumnCollector input : List.copyOf(inputs)) {
      if (identifiers.contains(input)
          || (input.isEmpty() && !parts.formula().columns().contains(input.name()))) {
        inputs.remove(input);
        readings.put(
            input.index(),
            new ColumnReading(
                input.name(),
                input.isEmpty() ? ColumnReading.Kind.EMPTY : ColumnReading.Kind.IDENTIFIER,
                "",
                0));
      }
    }
    settleGaps();
    int[] rows = kept.stream().toArray();
    named.values().forEach(role -> isSound(role, faults));
    List<Column> columns = new ArrayList<>();
    for (ColumnCollector input : inputs) {
      finishInput(input, rows, faults, doubts)
          .ifPresent(
              column -> {
                columns.add(column);
                readings.put(
                    input.index(), InputColumns.reading(column, input.amount(), input.dateStyle()));
              });
    }
    List<Column> labels = responses.stream().map(each -> finishTarget(each, rows, faults)).toList();
    if (total != null && totals == 1 && total.row() == lines.length && lines.length > 1) {
      Message totalRow =
          Message.format("%s seems to hold the totals of the rows above.", total)
              .mend("If so, remove it.");
      // No setting that would get round its faults should be advised.
      if (!faults.isEmpty()) {
        throw new InvalidInputException(totalRow);
      }
      if (kept.get(lines.length - 1)) {
        doubts.add(totalRow);
      }
    }
    faults.requireNone(ignoredNames);
    if (rows.length == 0) {
      throw InvalidInputException.of(
          "%s has no row left to fit: each has a missing value or the weight 0.", file);
    }
    if (dropped > 0) {
      notices.accept(MissingCells.dropped(dropped, lines.length));
    }
    doubts.forEach(notices);
    List<Column> shown =
        columns.stream().filter(column -> !parts.hidden().contains(column.name())).toList();
    Suspects.counters(shown, rows, ignoredNames).ifPresent(notices);
    Suspects.sentinels(Stream.concat(columns.stream(), labels.stream()).toList(), missingCells)
        .ifPresent(notices);
    Suspects.packedDates(columns).ifPresent(notices);
    return table(
        columns,
        labels,
        keys(columns, identifiers, rows),
        List.copyOf(readings.values()),
        rows,
        lines);
  }

  /** Takes the columns that are finished, and finishes those of the other parts. */
  private Table table(
      List<Column> columns,
      List<Column> labels,
      List<Key> found,
      List<ColumnReading> readings,
      int[] rows,
      double[] lines)
      throws IOException {
    DataFile file = source.file();
    Function<ColumnCollector, double[]> values = column -> column.finish(rows).values();
    double[] rowCounts = counts.map(values).orElseGet(() -> Vectors.filled(rows.length, 1));
    double[] rowWeights =
        weights.map(values).map(own -> Vectors.product(rowCounts, own)).orElse(rowCounts);
    double[] offsets = offset.map(values).orElseGet(() -> new double[rows.length]);
    if (offsetRole.isPresent()) {
      Arrays.setAll(
          offsets, i -> Schemas.term(offsetRole.get(), offsets[i], InvalidInputException::new));
    }
    Optional<int[]> groups =
        column(Options.FOLD_COLUMN)
            .map(values)
            .map(codes -> Arrays.stream(codes).mapToInt(code -> (int) code).toArray())
            .or(() -> column(Options.TIME_COLUMN).map(time -> time.finish(rows).timeRanks()));
    Conventions conventions = conventions();
    IntFunction<String> places =
        i -> new Place(file, rows[i] + 1L, (long) lines[rows[i]]).toString();
    List<Target> targets =
        labels.stream().map(column -> new Target(column, rowWeights, places)).toList();
    CsvInputs plain = new CsvInputs(columns, rowWeights, offsetRole, missing, conventions);
    Table table =
        new Table(
            plain,
            targets.get(0),
            targets.subList(1, targets.size()),
            rowWeights,
            offsets,
            rowCounts,
            column(Options.TRUTH).map(values),
            groups,
            found,
            readings,
            Optional.of(source.sha256()));
    return parts.formula().isEmpty()
        ? table
        : table.withInputs(plain.expanded(table, parts.formula(), parts.hidden()));
  }

  private Conventions conventions() {
    DataFile file = source.file();
    Map<String, Amount> amounts = new HashMap<>();
    Map<String, DateStyle> dates = new HashMap<>();
    Stream.of(responses, named.values(), inputs)
        .flatMap(Collection::stream)
        .forEach(
            column -> {
              column.amount().ifPresent(amount -> amounts.put(column.name(), amount));
              column.dateStyle().ifPresent(style -> dates.put(column.name(), style));
            });
    if (file.dateFormat().isPresent()
        && dates.values().stream().allMatch(style -> style.pattern().isEmpty())) {
      notices.accept(
          Message.format("No input has dates in the form %s.", file.dateFormat().get())
              .mend("Check %s: M is the month, and m the minute.", Options.DATE_FORMAT));
    }
    int target = responses.get(0).index() + 1;
    return new Conventions(
        file.na(),
        file.header()
            .filter(headed -> !headed)
            .map(headed -> new Conventions.Headless(cursor.width(), target)),
        amounts,
        dates);
  }

  /** The inputs to leave out. They are found first, so that their gaps cost no row. */
  private List<ColumnCollector> identifiers(ColumnFaults faults) {
    IntToDoubleFunction repeats =
        counts.isEmpty() ? row -> 1 : Doubles.asList(counts.get().numbers())::get;
    List<String> inTerms = parts.formula().columns();
    List<ColumnCollector> found = new ArrayList<>();
    for (ColumnCollector input : inputs) {
      if (parts.isNamedCategory(input.index()) || !input.identifies(kept, repeats)) {
        continue;
      }
      // Numbers store no cell in a model, so they stay if a term or the whole fit is about them.
      if (!inTerms.contains(input.name()) && (input.hasWords() || inputs.size() > 1)) {
        found.add(input);
      } else if (input.hasWords()) {
        faults.add(input.index(), Identifiers.inTerm(input.name()), Cure.NONE);
      }
    }
    return found;
  }

  /** If a missing cell is an error, the other checks see the rows that means would keep. */
  private void settleGaps() {
    if (missing == Missing.DROP) {
      dropped += kept.cardinality();
      inputs.forEach(input -> kept.andNot(input.gaps()));
      dropped -= kept.cardinality();
    }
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
    if (takeRow()) {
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
    int[] levels = inputs.stream().mapToInt(ColumnCollector::levelCount).toArray();
    double words = ENTRIES_PER_LEVEL * Arrays.stream(levels).asDoubleStream().sum();
    if (!CsvInputs.fitsMemory((double) rows * (inputs.size() + 3) + words)) {
      // An identifier gets no indicators.
      double width =
          Arrays.stream(levels)
              .mapToDouble(count -> count == 0 || count > rows / 2 ? 1 : count)
              .sum();
      double entries = rows * (CsvInputs.entries(inputs.size(), width) + keys.size() + 3) + words;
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

  /** Collects the current row, and says whether it has weight and all but its inputs. */
  private boolean takeRow() {
    for (int j : unnamed) {
      if (!cursor.cells().isBlank(j)) {
        throw cursor
            .place()
            .error("column %s holds a value but has no name. Name it in the header.", j + 1);
      }
    }
    parts
        .copies()
        .forEach(
            (copy, original) -> {
              if (!cursor.cells().text(copy).equals(cursor.cells().text(original))) {
                throw cursor
                    .place()
                    .error(
                        "columns %s and %s are both called '%s', and their cells differ. Rename"
                            + " one.",
                        original + 1, copy + 1, cursor.header().name(original));
              }
            });
    double weight = 1;
    if (weights.isPresent()) {
      weight = cursor.requireWeight(weights.get().take(true), weights.get().index());
    }
    if (counts.isPresent()) {
      weight *= cursor.requireCount(counts.get().take(true), counts.get().index());
    }
    boolean weighs = weight != 0;
    // No mean stands in for a label, a weight or an offset.
    boolean usable = !Double.isNaN(weight);
    for (ColumnCollector column : required) {
      usable &= !Double.isNaN(column.take(weighs));
    }
    if (offset.isPresent()) {
      double cell = offset.get().take(weighs);
      usable &=
          weighs
              && !Double.isNaN(cursor.offset(offsetRole.orElseThrow(), cell, offset.get().index()));
    }
    for (ColumnCollector input : inputs) {
      input.take(weighs);
    }
    dropped += weighs && !usable ? 1 : 0;
    return weighs && usable;
  }

  /** Notes the faults in a column's cells, and says whether it has one kind of value. */
  private boolean isSound(ColumnCollector column, ColumnFaults faults) {
    Optional<ColumnFaults.Fault> mixture = column.mixture();
    mixture
        .or(() -> missing == Missing.ERROR ? column.gap() : Optional.empty())
        .ifPresent(fault -> faults.add(column.index(), fault));
    return mixture.isEmpty();
  }

  private Optional<Column> finishInput(
      ColumnCollector input, int[] rows, ColumnFaults faults, List<Message> doubts) {
    if (!isSound(input, faults) || (rows.length == 0 && !input.isEmpty())) {
      return Optional.empty();
    }
    Column column =
        input.finish(rows).inOrder(source.categories().getOrDefault(input.index(), List.of()));
    InputColumns.fault(column, column.present(), input.foundWords(), source.file())
        .ifPresent(problem -> faults.add(input.index(), problem, Cure.IGNORE));
    if (!input.foundWords()) {
      LookAlikes.equalNumbers(column).ifPresent(doubts::add);
    }
    ExpandedInputs.cycleNotice(parts.formula(), column).ifPresent(doubts::add);
    input.doubtfulGap().ifPresent(doubts::add);
    return Optional.of(column);
  }

  private Column finishTarget(ColumnCollector target, int[] rows, ColumnFaults faults) {
    boolean sound = isSound(target, faults);
    Column labels = target.finish(sound ? rows : new int[0]);
    if (target.foundWords()) {
      LookAlikes.fault(labels, source.file())
          .ifPresent(problem -> faults.add(target.index(), problem, Cure.NONE));
    }
    return labels;
  }
}
