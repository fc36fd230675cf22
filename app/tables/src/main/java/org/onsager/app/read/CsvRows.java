package org.onsager.app.read;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import org.onsager.app.data.DataFile;
import org.onsager.app.data.Missing;
import org.onsager.app.data.Unseen;
import org.onsager.app.io.Options;
import org.onsager.app.read.ColumnFaults.Cure;
import org.onsager.core.InvalidInputException;
import org.onsager.core.Message;
import org.onsager.core.Names;
import org.onsager.core.linear.Vectors;
import org.onsager.scorer.model.Conventions;
import org.onsager.scorer.model.Feature;
import org.onsager.scorer.model.Layout;
import org.onsager.scorer.model.Offset;
import org.onsager.scorer.model.TermRow;
import org.onsager.scorer.model.Variable;
import org.onsager.scorer.row.Amount;
import org.onsager.scorer.row.DateStyle;
import org.onsager.scorer.row.Levels;
import org.onsager.scorer.row.SparseRow;

/** Encodes the rows of a delimited file, whose columns are matched to a model's by name. */
final class CsvRows {
  /** Where a feature is in the file. */
  private record Binding(Feature feature, int cell, Levels levels) {}

  private final CsvCursor cursor;
  private final Consumer<Message> notices;
  private final Missing missing;
  private final List<Binding> bindings = new ArrayList<>();
  private final Optional<Integer> offset;
  private final Optional<Offset> offsetRole;
  private final Optional<Integer> count;
  private final List<Binding> labels;
  private final Optional<Integer> weight;
  private final Optional<Integer> truth;
  private final List<Integer> kept;
  private final List<Integer> by;
  private final Optional<Integer> group;
  private final Map<String, Integer> groups = new HashMap<>();
  private final NumberReader numbers;
  private final MissingCells missingCells;
  private final ColumnFaults faults;
  private final Unseen unseen;
  private final RowEncoder encoder;
  private final TermRow.Faults termFaults = new TermFaults();

  /** By column, how many cells had a level, a number or a gap that the training rows did not. */
  private final Map<String, Long> unseenLevels = new LinkedHashMap<>();

  private final Map<String, Long> farNumbers = new LinkedHashMap<>();
  private final Map<String, Long> newGaps = new LinkedHashMap<>();

  /** By position, how the cells that are no plain numbers are read. */
  private final Map<Integer, String> units = new HashMap<>();

  private final Map<Integer, DateReader> dates = new HashMap<>();

  private record DateReader(DateStyle style, ToDoubleFunction<String> days) {}

  /** Counts missing cells. */
  private int gaps;

  // Of the current row.
  private final double[] cells;
  private final double[] given;
  private Rows.Response response = Rows.Response.UNREAD;
  private double rowOffset;
  private boolean usable;

  CsvRows(
      RecordSource source,
      Layout.Named layout,
      List<String> keep,
      Optional<Rows.Responses> responses,
      Consumer<Message> notices)
      throws IOException {
    List<String> needed = layout.features().stream().map(Feature::name).toList();
    this.cursor = new CsvCursor(source, needed, notices);
    this.notices = notices;
    this.missing = source.file().missing().orElse(layout.imputed() ? Missing.MEAN : Missing.ERROR);
    this.unseen = source.file().unseen();
    this.encoder = new RowEncoder(layout);
    this.cells = new double[needed.size()];
    this.given = new double[needed.size()];
    if (!source.file().header().orElse(true)) {
      layout.conventions().headless().ifPresent(trained -> align(trained, layout, source.file()));
    }
    Header header = cursor.header();
    requireColumns(needed, source.file());
    this.offsetRole = layout.offset();
    this.offset =
        offsetRole.map(
            role -> header.find(role.column(), "for the model's " + Schemas.setting(role).key()));
    this.kept = keep.stream().map(name -> header.find(name, Options.KEEP)).toList();
    List<Integer> numeric = new ArrayList<>(offset.stream().toList());
    Map<Integer, String> taken = new HashMap<>();

    for (Feature feature : layout.features()) {
      int cell = header.find(feature.name(), "that the model needs");
      String rival = taken.put(cell, feature.name());
      if (rival != null) {
        throw InvalidInputException.of(
            "%s has one column where the model needs both '%s' and '%s'.",
            source.file(), rival, feature.name());
      }
      bindings.add(bind(feature, cell, numeric));
    }
    this.labels =
        responses.stream()
            .flatMap(each -> each.labels().stream())
            .map(target -> bind(target, header.find(target.name(), "to score the rows"), numeric))
            .toList();
    this.truth =
        responses.flatMap(Rows.Responses::truth).map(name -> header.find(name, Options.TRUTH));
    this.weight = responses.flatMap(all -> findWeights(all.weights(), Options.WEIGHTS));
    this.count = responses.flatMap(all -> findWeights(all.counts(), Options.COUNTS));
    this.by =
        responses.stream()
            .flatMap(all -> all.by().stream())
            .map(name -> header.find(name, Options.BY))
            .toList();
    this.group =
        responses
            .flatMap(Rows.Responses::groups)
            .filter(header::has)
            .map(name -> header.find(name, Options.FOLD_COLUMN));
    count.ifPresent(numeric::add);
    truth.ifPresent(numeric::add);
    weight.ifPresent(numeric::add);
    Stream.of(taken.keySet(), kept, by, numeric, labels.stream().map(Binding::cell).toList())
        .flatMap(Collection::stream)
        .forEach(source::requireFlat);
    Conventions conventions = layout.conventions();
    conventions
        .amounts()
        .forEach(
            (name, amount) ->
                numeric.stream()
                    .filter(j -> Header.key(header.name(j)).equals(Header.key(name)))
                    .forEach(j -> units.put(j, amount.unit())));
    for (Binding binding : bindings) {
      if (binding.feature() instanceof Feature.Numeric number && number.dates()) {
        DateStyle trained = conventions.dateStyle(number.name());
        DateStyle style =
            source
                .file()
                .dateFormat()
                .map(
                    pattern ->
                        trained.with(pattern, trained.hasShortYears() ? trained.firstYear() : 1969))
                .orElse(trained);
        dates.put(binding.cell(), new DateReader(style, style.reader()));
      }
    }
    this.numbers =
        cursor.numbers(
            numeric,
            List.of(),
            conventions.amounts().values().stream().map(Amount::decimal).findFirst());
    this.missingCells = new MissingCells(source.file(), numbers);
    this.faults = new ColumnFaults(source.file(), header, missingCells);
  }

  /**
   * Without names only the places tell columns apart, and a file to predict may lack the target.
   */
  private void align(Conventions.Headless trained, Layout.Named layout, DataFile file) {
    int width = cursor.width();
    if (width == trained.columns()) {
      return;
    }
    Message count =
        Message.format(
            "%s has %s, and the training file had %s",
            file, Cells.count(width, "column"), trained.columns());
    if (width < trained.columns() - 1) {
      throw new InvalidInputException(
          Message.of(count, ".")
              .mend("Without a header, give them all in their order, with or without the target."));
    }
    if (width > trained.columns()) {
      notices.accept(Message.format("%s, so those at the end are taken for extra ones.", count));
      return;
    }
    cursor.skipNumber(trained.target());
    if (trained.target() < trained.columns() || layout.features().size() < width) {
      notices.accept(
          Message.format(
              "%s, so the target, column %s, is taken to be left out.", count, trained.target()));
    }
  }

  /** One column that is lacking is left to {@link Header#find}, which suggests the nearest name. */
  private void requireColumns(List<String> needed, DataFile file) {
    List<String> lacking = needed.stream().filter(name -> !cursor.header().has(name)).toList();
    if (lacking.isEmpty()) {
      return;
    }
    if (file.header().isEmpty() && cursor.lacksHeader()) {
      throw InvalidInputException.of(
          "%s seems to have no header, and the model finds its columns by name. Add a first line"
              + " that names them: %s.",
          file, Names.list(needed));
    }
    if (lacking.size() > 1 && cursor.width() > 1) {
      throw InvalidInputException.of(
          "%s lacks %s columns that the model needs: %s. It has: %s.",
          file,
          lacking.size(),
          Cells.quoted(lacking),
          Names.list(cursor.header().names().subList(0, cursor.width())));
    }
  }

  private static Binding bind(Feature feature, int cell, List<Integer> numeric) {
    if (feature instanceof Feature.Category category) {
      return new Binding(feature, cell, new Levels(category.levels()));
    }
    numeric.add(cell);
    return new Binding(feature, cell, new Levels(List.of()));
  }

  private Optional<Integer> findWeights(Optional<String> column, Message.Setting part) {
    Header header = cursor.header();
    if (column.isPresent()
        && header.names().stream().noneMatch(column.get().strip()::equalsIgnoreCase)) {
      notices.accept(
          Message.format(
              "There is no column '%s', so every row has the same weight.", column.get()));
      return Optional.empty();
    }
    return column.map(name -> header.find(name, part));
  }

  /**
   * Reads the cells of the next row that has weight, if there is one. It only notes their faults.
   */
  boolean next() throws IOException {
    while (cursor.next()) {
      double rowCount =
          count.isPresent() ? cursor.requireCount(number(count.get()), count.get()) : 1;
      double rowWeight =
          rowCount
              * (weight.isPresent() ? cursor.requireWeight(number(weight.get()), weight.get()) : 1);
      if (rowWeight == 0) {
        continue;
      }
      response =
          labels.isEmpty() && count.isEmpty()
              ? Rows.Response.UNREAD
              : new Rows.Response(
                  Vectors.of(labels.size(), k -> value(labels.get(k), false)),
                  rowWeight,
                  rowCount,
                  truth.isPresent() ? number(truth.get()) : 0,
                  group
                      .map(this::text)
                      .filter(text -> !text.isEmpty())
                      .map(text -> groups.computeIfAbsent(Levels.key(text), key -> groups.size()))
                      .orElse(-1));
      gaps = 0;
      for (int j = 0; j < cells.length; j++) {
        int before = gaps;
        cells[j] = value(bindings.get(j), true);
        given[j] = Double.isNaN(cells[j]) && gaps == before ? Rows.Row.UNSEEN : cells[j];
      }
      int inputGaps = gaps;
      rowOffset =
          offset.isPresent()
              ? cursor.offset(offsetRole.orElseThrow(), number(offset.get()), offset.get())
              : 0;
      usable =
          !Double.isNaN(rowOffset)
              && response.isComplete()
              && (inputGaps == 0 || CsvInputs.imputes(missing));
      return true;
    }
    return false;
  }

  /** For each feature a number, a level's position, or NaN. The next row takes the same array. */
  double[] cells() {
    return cells;
  }

  Rows.Response response() {
    return response;
  }

  /** False if the row is dropped for a missing value. */
  boolean isUsable() {
    return usable;
  }

  Place place() {
    return cursor.place();
  }

  /** Whether the model reads the column at this position. */
  boolean reads(int column) {
    return offset.equals(Optional.of(column))
        || bindings.stream().anyMatch(each -> each.cell() == column);
  }

  /** The current row with its entries. It only notes the faults of terms. */
  Rows.Row encoded() {
    SparseRow entries = encoder.encode(cells, termFaults);
    return new Rows.Row(
        cursor.place().row(),
        (by.isEmpty() ? kept.stream().map(cursor.cells()::text) : by.stream().map(this::text))
            .toList(),
        usable ? Optional.of(entries) : Optional.empty(),
        rowOffset,
        response,
        given);
  }

  /** Empty for a missing cell. */
  private String text(int cell) {
    return missingCells.contains(cursor.cells(), cell) ? "" : cursor.cells().text(cell);
  }

  /** Throws the faults of the rows so far. */
  void requireNoFaults() {
    faults.requireNone(List.of());
  }

  void scan(Consumer<Rows.Row> consumer) throws IOException {
    long dropped = 0;
    while (next()) {
      Rows.Row row = encoded();
      if (!faults.isEmpty()) {
        // The rest is read only for its other faults.
        continue;
      }
      dropped += usable ? 0 : 1;
      for (int j = 0; usable && j < cells.length; j++) {
        countIfNew(bindings.get(j), cells[j]);
      }
      consumer.accept(row);
    }
    requireNoFaults();
    tell(dropped);
  }

  private void countIfNew(Binding binding, double cell) {
    Feature feature = binding.feature();
    if (Double.isNaN(cell)) {
      if (!feature.marksMissing() && missingCells.contains(cursor.cells(), binding.cell())) {
        newGaps.merge(feature.name(), 1L, Long::sum);
      }
    } else if (feature instanceof Feature.Numeric number
        && number.range().isPresent()
        && number.range().get().isFarFrom(cell)) {
      farNumbers.merge(feature.name(), 1L, Long::sum);
    }
  }

  private void tell(long dropped) {
    tell(
        unseenLevels,
        "Some levels were not in the training data, and get the average of the known ones: %s."
            + " Check their spelling.");
    tell(farNumbers, "Some numbers lie far outside their training range: %s. Check their units.");
    tell(
        newGaps,
        "Some cells are missing, and get their column's mean in the training data: %s. Fill them in"
            + " if you can.");
    if (dropped > 0) {
      notices.accept(MissingCells.unpredicted(dropped));
    }
  }

  private void tell(Map<String, Long> counts, String template) {
    if (!counts.isEmpty()) {
      notices.accept(
          Message.format(
              template,
              Names.list(
                  counts.entrySet().stream()
                      .map(each -> each.getValue() + " in '" + each.getKey() + "'")
                      .toList())));
    }
  }

  /** A number, a level's position, or NaN for the training mean. */
  private double value(Binding binding, boolean input) {
    if (binding.feature() instanceof Feature.Category category) {
      return level(binding, category, input);
    }
    return ((Feature.Numeric) binding.feature()).dates()
        ? days(binding.cell())
        : number(binding.cell());
  }

  private double number(int cell) {
    double value = missingCells.number(cursor.cells(), cell);
    if (Double.isNaN(value) && !missingCells.contains(cursor.cells(), cell)) {
      value = numbers.amount(cursor.cells().text(cell), units.getOrDefault(cell, ""));
    }
    return Double.isNaN(value) ? unread(cell, numbers::problem) : value;
  }

  private double days(int cell) {
    DateReader reader = Objects.requireNonNull(dates.get(cell));
    double value =
        missingCells.contains(cursor.cells(), cell)
            ? Double.NaN
            : reader.days().applyAsDouble(cursor.cells().text(cell));
    return Double.isNaN(value) ? unread(cell, text -> Dates.problem(text, reader.style())) : value;
  }

  private double unread(int cell, Function<String, Message> problem) {
    if (missingCells.contains(cursor.cells(), cell)) {
      gap(cell);
    } else {
      String mend = "If it means missing, name it in %s and pass %s.";
      fault(
          cell,
          Cure.NONE,
          text -> problem.apply(text).mendFurther(mend, Options.NA, Options.MISSING));
    }
    return Double.NaN;
  }

  private double level(Binding binding, Feature.Category category, boolean input) {
    int cell = binding.cell();
    if (missingCells.contains(cursor.cells(), cell)) {
      gap(cell);
      int own = binding.levels().find(Feature.MISSING);
      return own < 0 ? Double.NaN : own;
    }
    int level = binding.levels().find(cursor.cells().text(cell));
    if (level >= 0) {
      return level;
    }
    unseen(cell, category, cursor.cells().text(cell), input);
    return Double.NaN;
  }

  private void unseen(int cell, Feature.Category category, String level, boolean input) {
    if (input && unseen == Unseen.MEAN) {
      unseenLevels.merge(category.name(), 1L, Long::sum);
    } else if (input) {
      fault(
          cell,
          Cure.UNSEEN,
          text ->
              (text.equals(level) ? unseenLevel(category, level) : Schemas.unseen(category, level))
                  .mend(
                      "Correct it, or pass %s for the average over the known levels.",
                      Options.UNSEEN_MEAN));
    } else {
      fault(cell, Cure.NONE, text -> unseenLevel(category, level));
    }
  }

  private static Message unseenLevel(Feature.Category category, String level) {
    List<String> known =
        category.levels().stream().filter(each -> !each.equals(Feature.MISSING)).toList();
    return Message.format(
        "the training data did not have this value. %s",
        Names.unknown("category", Cells.shortened(level), known));
  }

  /** A term's fault is that of its input's cell. */
  private final class TermFaults implements TermRow.Faults {
    @Override
    public void outside(int feature, Variable.Derived function, double argument) {
      fault(bindings.get(feature).cell(), Cure.NONE, text -> Schemas.outside(function, argument));
    }

    @Override
    public void unseen(int feature, Feature.Category category, String level) {
      CsvRows.this.unseen(bindings.get(feature).cell(), category, level, true);
    }
  }

  private void gap(int cell) {
    gaps++;
    if (missing == Missing.ERROR) {
      fault(cell, Cure.MISSING, text -> missingCells.problem(text, false));
    }
  }

  private void fault(int cell, Cure cure, Function<String, Message> problem) {
    faults.add(
        cell,
        cure,
        () ->
            new ColumnFaults.Fault(cursor.place(), problem.apply(cursor.cells().text(cell)), cure));
  }
}
