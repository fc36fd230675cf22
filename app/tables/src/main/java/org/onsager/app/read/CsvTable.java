package org.onsager.app.read;

import com.google.common.primitives.Doubles;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.IntToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.onsager.app.data.DataFile;
import org.onsager.app.data.Missing;
import org.onsager.app.io.Option;
import org.onsager.app.io.Options;
import org.onsager.app.read.ColumnCollector.Content;
import org.onsager.app.read.ColumnFaults.Cure;
import org.onsager.core.InvalidInputException;
import org.onsager.core.Message;
import org.onsager.core.Names;
import org.onsager.core.linear.LinearAlgebra;
import org.onsager.core.linear.Vectors;
import org.onsager.scorer.model.Conventions;
import org.onsager.scorer.model.Offset;

/** Reads a delimited file into columns. Rows that are dropped or have no weight leave no trace. */
final class CsvTable {

  private static final int CELLS_PER_MEMORY_CHECK = 1 << 20;

  /** So many ignored columns are read, in case one of them groups the rows. */
  private static final int MAX_KEYS = 32;

  private static final List<Option<String>> NAMING =
      List.of(
          Options.WEIGHTS,
          Options.COUNTS,
          Options.OFFSET,
          Options.EXPOSURE,
          Options.TRUTH,
          Options.FOLD_COLUMN,
          Options.TIME_COLUMN);

  private final RecordSource source;
  private final Consumer<Message> notices;
  private final Missing missing;
  private final CsvCursor cursor;
  private final MissingCells missingCells;
  private final List<String> ignoredNames;
  private final ColumnCollector target;
  private final List<ColumnCollector> further = new ArrayList<>();

  /** The columns of the settings that name one each. No mean stands in for their cells. */
  private final Map<Option<String>, ColumnCollector> named = new LinkedHashMap<>();

  private final Optional<Offset> offsetRole;

  private final List<ColumnCollector> inputs = new ArrayList<>();
  private final List<KeyCollector> keys = new ArrayList<>();
  private final Formula formula;

  /** The ignored columns that a term uses. */
  private final Set<String> hidden = new HashSet<>();

  /** The columns that the user named as categories, which are never taken for identifiers. */
  private final Set<Integer> namedCategories;

  private final List<Integer> unnamed = new ArrayList<>();
  private final DoubleList lineList = new DoubleList();
  private final BitSet kept = new BitSet();
  private long dropped;
  private long imputed;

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
    Header header = cursor.header();
    String targetName =
        roles
            .target()
            .orElseThrow(
                () ->
                    InvalidInputException.of(
                        "Name the column to predict with %s. %s has: %s.",
                        Options.TARGET,
                        source.file(),
                        Names.list(
                            IntStream.range(0, header.size()).mapToObj(header::name).toList())));
    Map<Integer, Message.Setting> parts = new HashMap<>();
    int targetIndex = claim(header, targetName, Options.TARGET, parts);
    Map<Integer, Content> furtherIndices = new LinkedHashMap<>();
    for (Roles.Part part : roles.further()) {
      int index = claim(header, part.column(), part.setting(), parts);
      Content content = part.setting().equals(Options.STRATA) ? Content.LEVELS : Content.LABELS;
      if (furtherIndices.put(index, content) != null || index == targetIndex) {
        throw InvalidInputException.of(
            "The column '%s' is named twice by %s.", part.column(), Options.TARGET);
      }
    }
    Map<Option<String>, Integer> indices = new LinkedHashMap<>();
    for (Option<String> part : NAMING) {
      // Like an ignored column, the time is no input and may still serve terms.
      Map<Integer, Message.Setting> taken =
          part.equals(Options.TIME_COLUMN) ? new HashMap<>(parts) : parts;
      roles.find(part).ifPresent(name -> indices.put(part, claim(header, name, part, taken)));
    }
    Optional<Integer> timeIndex = Optional.ofNullable(indices.get(Options.TIME_COLUMN));
    Set<Integer> ignored =
        Stream.concat(roles.ignored().stream(), roles.find(Options.TIME_COLUMN).stream())
            .map(name -> claim(header, name, Options.IGNORE, parts))
            .collect(Collectors.toCollection(HashSet::new));
    Set<Integer> categorical =
        roles.categorical().stream()
            .map(name -> header.find(name, Options.CATEGORICAL))
            .collect(Collectors.toCollection(HashSet::new));
    this.namedCategories = Set.copyOf(categorical);
    categorical.addAll(source.categories().keySet());
    for (Option<String> part : List.of(Options.FOLD_COLUMN, Options.STRATA)) {
      roles.find(part).ifPresent(name -> categorical.add(header.find(name, part)));
    }
    this.formula = roles.formula().resolved(name -> termInput(header, name, parts));
    for (String name : formula.columns()) {
      int index = header.find(name, Options.EXPAND);
      if (ignored.remove(index)) {
        parts.remove(index);
        hidden.add(name);
      }
    }

    String first = header.name(0);
    if (header.hasRowNames()
        && !parts.containsKey(0)
        && !formula.columns().contains(first)
        && (first.isEmpty() || !categorical.contains(0))) {
      ignored.add(0);
      notices.accept(HeaderRow.rowNamesNotice(first));
    }
    List<Integer> used = new ArrayList<>();
    for (int j = 0; j < header.size(); j++) {
      if (!ignored.contains(j)) {
        (header.name(j).isEmpty() ? unnamed : used).add(j);
      }
    }
    Stream.concat(used.stream(), timeIndex.stream()).forEach(source::requireFlat);
    NumberReader numbers =
        cursor.numbers(
            Stream.concat(used.stream(), timeIndex.stream())
                .distinct()
                .filter(j -> !categorical.contains(j))
                .toList());
    this.missingCells = new MissingCells(source.file(), numbers);
    BiFunction<Integer, Content, ColumnCollector> collector =
        (j, content) ->
            new ColumnCollector(
                cursor,
                j,
                numbers,
                missingCells,
                categorical.contains(j) ? Content.LEVELS : content);
    this.target = collector.apply(targetIndex, Content.LABELS);
    furtherIndices.forEach((j, content) -> further.add(collector.apply(j, content)));
    indices.forEach(
        (part, j) ->
            named.put(
                part,
                new ColumnCollector(
                    cursor,
                    j,
                    numbers,
                    missingCells,
                    part.equals(Options.FOLD_COLUMN)
                        ? Content.LEVELS
                        : part.equals(Options.TIME_COLUMN) ? Content.INPUT : Content.NUMBERS)));
    this.offsetRole =
        roles
            .offset()
            .map(
                role ->
                    new Offset(
                        column(Schemas.setting(role)).orElseThrow().name(), role.exposure()));
    if (!named.containsKey(Options.FOLD_COLUMN) && timeIndex.isEmpty()) {
      ignored.stream()
          .sorted()
          .limit(MAX_KEYS)
          .forEach(j -> keys.add(new KeyCollector(cursor, j, missingCells)));
    }
    for (int j : used) {
      if (!parts.containsKey(j)) {
        // Finding the column again by its name refuses a name that is given twice.
        inputs.add(collector.apply(header.find(header.name(j), "to fit"), Content.INPUT));
      }
    }
  }

  private Optional<ColumnCollector> column(Option<String> part) {
    return Optional.ofNullable(named.get(part));
  }

  private static int claim(
      Header header, String name, Message.Setting part, Map<Integer, Message.Setting> parts) {
    int index = header.find(name, part);
    Message.Setting earlier = parts.put(index, part);
    if (earlier != null && !earlier.equals(part)) {
      throw InvalidInputException.of(
          "The column '%s' is named by both %s and %s. It can play one part only.",
          name, earlier, part);
    }
    return index;
  }

  private static String termInput(Header header, String name, Map<Integer, Message.Setting> parts) {
    int index = header.find(name, "to expand");
    Message.Setting part = parts.get(index);
    if (part != null && !part.equals(Options.IGNORE)) {
      throw InvalidInputException.of(
          "'%s' is the column of %s, and a term takes only inputs.", header.name(index), part);
    }
    return header.name(index);
  }

  /** A back end lends its threads. */
  Table read(Optional<LinearAlgebra> algebra) throws IOException {
    long headerLine = cursor.cells().line();
    source
        .recordCount()
        .ifPresent(
            count ->
                CsvInputs.requireMemory(
                    (double) count * (inputs.size() + 3),
                    source.file() + ", with " + (count - 1) + " rows,"));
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
    List<Message> readings = new ArrayList<>();
    List<ColumnCollector> identifiers = identifiers(faults);
    if (!identifiers.isEmpty()) {
      inputs.removeAll(identifiers);
      readings.add(Identifiers.notice(identifiers.stream().map(ColumnCollector::name).toList()));
    }
    settleGaps();
    int[] rows = kept.stream().toArray();
    named.values().forEach(role -> isSound(role, faults));
    List<Column> columns =
        inputs.stream()
            .flatMap(input -> finishInput(input, rows, faults, readings).stream())
            .toList();
    List<Column> labels =
        Stream.concat(Stream.of(target), further.stream())
            .map(each -> finishTarget(each, rows, faults))
            .toList();
    if (total != null && totals == 1 && total.row() == lines.length && lines.length > 1) {
      Message totalRow =
          Message.format("%s seems to hold the totals of the rows above.", total)
              .mend("If so, remove it.");
      // No setting that would get round its faults should be advised.
      if (!faults.isEmpty()) {
        throw new InvalidInputException(totalRow);
      }
      if (kept.get(lines.length - 1)) {
        readings.add(totalRow);
      }
    }
    faults.requireNone(ignoredNames);
    if (rows.length == 0) {
      throw InvalidInputException.of(
          "%s has no row left to fit: each has a missing value or the weight 0.", file);
    }
    tellOfGaps(lines.length);
    readings.forEach(notices);
    Suspects.counters(
            columns.stream().filter(column -> !hidden.contains(column.name())).toList(),
            rows,
            ignoredNames)
        .ifPresent(notices);
    Suspects.sentinels(Stream.concat(columns.stream(), labels.stream()).toList(), missingCells)
        .ifPresent(notices);
    Suspects.packedDates(columns).ifPresent(notices);
    Function<Option<String>, Optional<double[]>> values =
        part -> column(part).map(column -> column.finish(rows).values());
    double[] rowCounts =
        values.apply(Options.COUNTS).orElseGet(() -> Vectors.filled(rows.length, 1));
    double[] rowWeights =
        values
            .apply(Options.WEIGHTS)
            .map(each -> Vectors.product(rowCounts, each))
            .orElse(rowCounts);
    double[] offsets =
        values
            .apply(Options.OFFSET)
            .or(() -> values.apply(Options.EXPOSURE))
            .orElseGet(() -> new double[rows.length]);
    offsetRole.ifPresent(
        role ->
            Arrays.setAll(
                offsets, i -> Schemas.term(role, offsets[i], InvalidInputException::new)));
    Conventions conventions =
        new Conventions(
            file.na(),
            file.header()
                .filter(headed -> !headed)
                .map(headed -> new Conventions.Headless(cursor.width(), target.index() + 1)));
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
            values.apply(Options.TRUTH),
            values
                .apply(Options.FOLD_COLUMN)
                .map(codes -> Arrays.stream(codes).mapToInt(code -> (int) code).toArray())
                .or(() -> column(Options.TIME_COLUMN).map(time -> time.finish(rows).timeRanks())),
            keys(columns, identifiers, rows),
            Optional.of(source.sha256()));
    return formula.isEmpty() ? table : table.withInputs(plain.expanded(table, formula, hidden));
  }

  /** The inputs to leave out. They are found first, so that their gaps cost no row. */
  private List<ColumnCollector> identifiers(ColumnFaults faults) {
    IntToDoubleFunction repeats =
        column(Options.COUNTS)
            .<IntToDoubleFunction>map(counts -> Doubles.asList(counts.numbers())::get)
            .orElse(row -> 1);
    List<String> inTerms = formula.columns();
    List<ColumnCollector> found = new ArrayList<>();
    for (ColumnCollector input : inputs) {
      if (namedCategories.contains(input.index()) || !input.identifies(kept, repeats)) {
        continue;
      }
      // Numbers store no cell in a model, so they stay if a term or the whole fit is about them.
      if (!inTerms.contains(input.name()) && (input.hasWords() || inputs.size() > 1)) {
        found.add(input);
      } else if (input.hasWords()) {
        faults.add(
            input.index(), new ColumnFaults.Fault(Identifiers.inTerm(input.name()), Cure.NONE));
      }
    }
    return found;
  }

  /**
   * Drops the rows with missing inputs, or counts those cells. If a missing cell is an error, the
   * other checks see the rows that means would keep.
   */
  private void settleGaps() {
    for (ColumnCollector input : inputs) {
      BitSet gaps = (BitSet) input.gaps().clone();
      gaps.and(kept);
      if (missing == Missing.DROP) {
        dropped += gaps.cardinality();
        kept.andNot(gaps);
      } else {
        imputed += gaps.cardinality();
      }
    }
  }

  private List<Key> keys(List<Column> columns, List<ColumnCollector> identifiers, int[] rows) {
    Stream<Column> read =
        Stream.concat(
            identifiers.stream()
                .filter(each -> each.mixture().isEmpty())
                .map(each -> each.finish(rows)),
            columns.stream());
    Set<String> shown =
        columns.stream()
            .map(Column::name)
            .filter(name -> !hidden.contains(name))
            .collect(Collectors.toSet());
    return Stream.concat(
            read.filter(column -> column.dates() || !shown.contains(column.name()))
                .map(
                    column ->
                        new Key(
                            column.name(),
                            column.values(),
                            column.dates(),
                            shown.contains(column.name()))),
            keys.stream().map(key -> key.finish(rows)))
        .toList();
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
    if (rows % rowsPerCheck == 0) {
      CsvInputs.requireMemory(
          (double) rows * (inputs.size() + 3), source.file() + ", up to row " + rows + " alone,");
    }
    // Only a large file is worth counting, and only while each line is a row.
    if (rows == rowsPerCheck && line - headerLine <= rows + 1) {
      reserve(line - rows);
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
            .error("column " + (j + 1) + " holds a value but has no name. Name it in the header.");
      }
    }
    ColumnCollector weights = named.get(Options.WEIGHTS);
    ColumnCollector counts = named.get(Options.COUNTS);
    double weight =
        (weights == null ? 1 : cursor.requireWeight(weights.take(true), weights.index()))
            * (counts == null ? 1 : cursor.requireCount(counts.take(true), counts.index()));
    boolean weighs = weight != 0;
    boolean usable = !Double.isNaN(weight + target.take(weighs));
    for (ColumnCollector response : further) {
      usable &= !Double.isNaN(response.take(weighs));
    }
    for (ColumnCollector column : named.values()) {
      if (column != weights && column != counts) {
        double cell = column.take(weighs);
        usable &= !Double.isNaN(cell);
        if (weighs && column == named.get(Options.EXPOSURE)) {
          Schemas.term(
              offsetRole.orElseThrow(), cell, fault -> cursor.error(column.index(), fault));
        }
      }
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
      ColumnCollector input, int[] rows, ColumnFaults faults, List<Message> readings) {
    if (!isSound(input, faults) || (rows.length == 0 && !input.isEmpty())) {
      return Optional.empty();
    }
    Column column =
        input.finish(rows).inOrder(source.categories().getOrDefault(input.index(), List.of()));
    InputColumns.fault(column, input.foundWords(), source.file())
        .ifPresent(
            problem -> faults.add(input.index(), new ColumnFaults.Fault(problem, Cure.IGNORE)));
    if (column.dates() && formula.columns().contains(column.name())) {
      input
          .zoneNotice()
          .filter(notice -> formula.takesDates(column.name()))
          .ifPresent(readings::add);
    } else {
      InputColumns.notice(column, input.foundWords()).ifPresent(readings::add);
    }
    ExpandedInputs.cycleNotice(formula, column).ifPresent(readings::add);
    input.doubtfulGap().ifPresent(readings::add);
    return Optional.of(column);
  }

  private Column finishTarget(ColumnCollector target, int[] rows, ColumnFaults faults) {
    boolean sound = isSound(target, faults);
    Column labels = target.finish(sound ? rows : new int[0]);
    if (target.foundWords()) {
      LookAlikes.fault(labels, source.file())
          .ifPresent(
              problem -> faults.add(target.index(), new ColumnFaults.Fault(problem, Cure.NONE)));
    }
    return labels;
  }

  private void tellOfGaps(int rows) {
    if (dropped > 0) {
      notices.accept(
          Message.format(
              "Dropped %s of %s for missing values.", dropped, Cells.count(rows, "row")));
    }
    if (imputed > 0) {
      String values = Cells.count(imputed, "missing value");
      notices.accept(
          missing == Missing.LEVEL
              ? Message.format(
                  "Marked %s in columns named 'column=(missing)'; a number also gets its column's"
                      + " mean.",
                  values)
              : Message.format("Replaced %s by the column's mean.", values));
    }
  }
}
