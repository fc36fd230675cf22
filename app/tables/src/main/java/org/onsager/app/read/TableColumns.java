package org.onsager.app.read;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.onsager.app.data.ColumnReading;
import org.onsager.app.data.DataFile;
import org.onsager.app.data.Missing;
import org.onsager.app.io.Option;
import org.onsager.app.io.Options;
import org.onsager.app.read.ColumnCollector.Content;
import org.onsager.app.read.ColumnFaults.Cure;
import org.onsager.app.read.Identifiers.Census;
import org.onsager.core.InvalidInputException;
import org.onsager.core.Message;
import org.onsager.core.Names;
import org.onsager.core.Numbers;
import org.onsager.core.function.JointLoss;
import org.onsager.core.function.Responses;
import org.onsager.scorer.model.Conventions;
import org.onsager.scorer.model.Offset;
import org.onsager.scorer.row.Amount;
import org.onsager.scorer.row.DateStyle;
import org.onsager.scorer.row.Levels;

/**
 * The columns of a training table, each with its part and its collector, and the rules that settle
 * how they are read. They are the same whether the rows end in memory or stay on a cluster.
 */
final class TableColumns {
  private final RecordSource source;
  private final Consumer<Message> notices;
  private final Missing missing;
  private final CsvCursor cursor;
  private final ColumnParts parts;
  private final NumberReader numbers;
  private final MissingCells missingCells;
  private final List<String> ignoredNames;
  private final boolean additive;
  private final boolean ordinal;
  private final boolean spells;
  private final Optional<Offset> offsetRole;

  private final List<ColumnCollector> responses;
  private final Map<Option<String>, ColumnCollector> named = new LinkedHashMap<>();
  private final Optional<ColumnCollector> weights;
  private final Optional<ColumnCollector> counts;
  private final Optional<ColumnCollector> offset;
  private final List<ColumnCollector> inputs = new ArrayList<>();
  private final List<Integer> unnamed;

  /** The columns that need only have a value in a row. */
  private final List<ColumnCollector> required = new ArrayList<>();

  private final ColumnFaults faults;
  private final List<Message> doubts = new ArrayList<>();
  private final Map<Integer, ColumnReading> readings = new TreeMap<>();

  /** The columns whose faults leave nothing more to check. */
  private final Set<ColumnCollector> unusable = new HashSet<>();

  private long dropped;

  TableColumns(RecordSource source, Roles roles, Missing usual, Consumer<Message> notices)
      throws IOException {
    this.source = source;
    this.notices = notices;
    this.missing = source.file().missing().orElse(usual);
    this.cursor = new CsvCursor(source, roles.target().stream().toList(), notices);
    cursor.requireHeader();
    this.ignoredNames = roles.ignored();
    this.spells = roles.options().has(Options.START);
    this.ordinal =
        roles
            .options()
            .find(Options.LOSS)
            .filter(
                loss ->
                    loss instanceof JointLoss joint && joint.response() == Responses.Kind.ORDERED)
            .isPresent();
    this.additive = roles.options().has(Options.ADDITIVE);
    this.parts = new ColumnParts(source, cursor.header(), roles, notices);
    parts.used().forEach(source::requireFlat);
    this.numbers = cursor.numbers(parts.used().filter(j -> !parts.isCategory(j)).toList());
    this.missingCells = new MissingCells(source.file(), numbers);
    this.faults = new ColumnFaults(source.file(), cursor.header(), missingCells);

    this.responses = parts.responses().map(j -> declared(j, Content.LABELS)).toList();
    parts.named().forEach((part, j) -> named.put(part, collector(j, content(part))));
    this.weights = column(Options.WEIGHTS);
    this.counts = column(Options.COUNTS);
    this.offset = roles.offset().map(Schemas::setting).flatMap(this::column);
    this.offsetRole =
        offset.map(column -> new Offset(column.name(), roles.offset().orElseThrow().exposure()));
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
        cursor.header().name(column),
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

  /** The column that a setting names. */
  Optional<ColumnCollector> column(Option<String> part) {
    return Optional.ofNullable(named.get(part));
  }

  RecordSource source() {
    return source;
  }

  CsvCursor cursor() {
    return cursor;
  }

  ColumnParts parts() {
    return parts;
  }

  NumberReader numbers() {
    return numbers;
  }

  MissingCells missingCells() {
    return missingCells;
  }

  Missing missing() {
    return missing;
  }

  List<ColumnCollector> responses() {
    return responses;
  }

  /** Those that have not been left out so far. */
  List<ColumnCollector> inputs() {
    return inputs;
  }

  /** The responses, the other columns that play a part, and the inputs. */
  List<ColumnCollector> all() {
    return Stream.of(responses, named.values(), inputs).flatMap(Collection::stream).toList();
  }

  /** Collects the current row, and says whether it has weight and all but its inputs. */
  boolean takeRow() {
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
      weight = cursor.requireWeight(weights.get().take(cursor, true), weights.get().index());
    }
    if (counts.isPresent()) {
      weight *= cursor.requireCount(counts.get().take(cursor, true), counts.get().index());
    }
    boolean weighs = weight != 0;
    // No mean stands in for a label, a weight or an offset.
    boolean usable = !Double.isNaN(weight);
    for (ColumnCollector column : required) {
      usable &= !Double.isNaN(column.take(cursor, weighs));
    }
    if (offset.isPresent()) {
      double cell = offset.get().take(cursor, weighs);
      usable &=
          weighs
              && !Double.isNaN(cursor.offset(offsetRole.orElseThrow(), cell, offset.get().index()));
    }
    for (ColumnCollector input : inputs) {
      input.take(cursor, weighs);
    }
    dropped += weighs && !usable ? 1 : 0;
    return weighs && usable;
  }

  /** How many rows with weight lacked a cell that nothing stands in for. */
  long dropped() {
    return dropped;
  }

  void requireRows(long rows) {
    if (rows == 0) {
      throw InvalidInputException.of("%s has a header but no rows.", source.file());
    }
  }

  /** The inputs that need a census. */
  List<ColumnCollector> possibleIdentifiers() {
    return inputs.stream()
        .filter(input -> !parts.isNamedCategory(input.index()) && input.mayIdentify())
        .toList();
  }

  /**
   * Leaves out the identifiers, which it returns, and the empty inputs. That comes first, so that
   * their gaps cost no row.
   */
  List<ColumnCollector> leaveOut(Function<ColumnCollector, Census> census) {
    List<String> inTerms = parts.formula().columns();
    List<ColumnCollector> found = new ArrayList<>();
    for (ColumnCollector input : possibleIdentifiers()) {
      Census counted = census.apply(input);
      if (!input.identifies(counted)
          && !(spells && Identifiers.namesSubjects(input.name(), counted))) {
        continue;
      }
      // Numbers store no cell in a model, so they stay if a term or the whole fit is about them.
      if (!inTerms.contains(input.name()) && (input.hasWords() || inputs.size() > 1)) {
        found.add(input);
      } else if (input.hasWords()) {
        faults.add(input.index(), Identifiers.inTerm(input.name()), Cure.NONE);
        unusable.add(input);
      }
    }
    for (ColumnCollector input : List.copyOf(inputs)) {
      if (found.contains(input) || (input.isEmpty() && !inTerms.contains(input.name()))) {
        inputs.remove(input);
        ColumnReading.Kind kind =
            input.isEmpty() ? ColumnReading.Kind.EMPTY : ColumnReading.Kind.IDENTIFIER;
        readings.put(input.index(), new ColumnReading(input.name(), kind, "", 0));
      }
    }
    return found;
  }

  /** Notes the faults in the cells of all columns, and returns those that cannot be finished. */
  Set<ColumnCollector> checkCells() {

    for (ColumnCollector column : all()) {
      Optional<ColumnFaults.Fault> mixture = column.mixture();
      mixture.ifPresent(fault -> unusable.add(column));
      mixture
          .or(() -> missing == Missing.ERROR ? column.gap() : Optional.empty())
          .ifPresent(fault -> faults.add(column.index(), fault));
    }
    return unusable;
  }

  /**
   * Checks an input with so many values and gaps in the fitted rows, and puts its levels in order.
   */
  Column checkInput(ColumnCollector input, Column found, long present, long gaps) {
    Column column =
        found.inOrder(
            givenOrder(input, found)
                .orElse(source.categories().getOrDefault(input.index(), List.of())));
    InputColumns.fault(column, present, input.foundWords(), source.file())
        .ifPresent(problem -> faults.add(input.index(), problem, Cure.IGNORE));
    if (!input.foundWords()) {
      LookAlikes.equalNumbers(column).ifPresent(doubts::add);
    }
    ExpandedInputs.cycleNotice(parts.formula(), column).ifPresent(doubts::add);
    input.doubtfulGap().ifPresent(doubts::add);
    readings.put(
        input.index(), InputColumns.reading(column, gaps, input.amount(), input.dateStyle()));
    return column;
  }

  Column checkTarget(ColumnCollector target, Column labels) {
    if (target.foundWords()) {
      LookAlikes.fault(labels, source.file())
          .ifPresent(problem -> faults.add(target.index(), problem, Cure.NONE));
    }
    Optional<List<String>> given = givenOrder(target, labels);
    Column ordered =
        labels.inOrder(
            given.orElse(
                ordinal ? source.categories().getOrDefault(target.index(), List.of()) : List.of()));
    List<String> levels = ordered.levels();
    if (given.isPresent() && given.get().size() < levels.size()) {
      faults.add(
          target.index(),
          Message.format(
                  "%s leaves out %s.",
                  Options.ORDER, Cells.quoted(levels.subList(given.get().size(), levels.size())))
              .mend("List every class."),
          Cure.NONE);
    } else if (ordinal
        && given.isEmpty()
        && source.categories().getOrDefault(target.index(), List.of()).isEmpty()
        && !levels.stream().allMatch(level -> Numbers.parse(level).isPresent())) {
      faults.add(
          target.index(),
          Message.of("The classes are words, whose order is not known.")
              .mend(
                  "List them from the lowest to the highest. In alphabetical order, that would be"
                      + " %s.",
                  Options.list(
                      Options.ORDER,
                      Stream.concat(
                              Stream.of(target.name() + "=" + levels.get(0)),
                              levels.stream().skip(1))
                          .toList())),
          Cure.NONE);
    }
    return ordered;
  }

  /**
   * The order that the settings give, unless it has a level that the column lacks. That is a fault.
   */
  private Optional<List<String>> givenOrder(ColumnCollector collector, Column column) {
    Optional<List<String>> order = parts.order(collector.index()).filter(unused -> column.isText());
    Levels known = new Levels(order.isPresent() ? column.levels() : List.of());
    Optional<String> unknown =
        order.stream().flatMap(List::stream).filter(level -> known.find(level) < 0).findFirst();
    unknown.ifPresent(
        level ->
            faults.add(
                collector.index(),
                Message.format(
                    "%s names a level that no fitted row has. %s",
                    Options.ORDER, Names.unknown("level", level, column.levels())),
                Cure.NONE));
    return unknown.isPresent() ? Optional.of(column.levels()) : order;
  }

  boolean hasFaults() {
    return !faults.isEmpty();
  }

  void requireNoFaults() {
    faults.requireNone(ignoredNames);
  }

  /** Throws the faults, or else gives the notices, once so many rows are known to be fitted. */
  void conclude(long fitted, long incomplete, long rows) {
    requireNoFaults();
    if (fitted == 0) {
      throw InvalidInputException.of(
          "%s has no row left to fit: each has a missing value or the weight 0.", source.file());
    }
    if (incomplete > 0) {
      notices.accept(MissingCells.dropped(incomplete, rows));
    }
    doubts.forEach(notices);
  }

  /** How each input was read, or why it was left out. */
  List<ColumnReading> readings() {
    return List.copyOf(readings.values());
  }

  /** Ask once, since it may give a notice. */
  InputLayout inputLayout() {
    return new InputLayout(offsetRole, missing, conventions());
  }

  private Conventions conventions() {
    DataFile file = source.file();
    Map<String, Amount> amounts = new HashMap<>();
    Map<String, DateStyle> dates = new HashMap<>();
    all()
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
}
