package org.onsager.app.read;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Spliterators;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.onsager.algorithms.shard.Shards;
import org.onsager.app.data.ColumnReading;
import org.onsager.app.data.DataFile;
import org.onsager.app.data.DistributedTable;
import org.onsager.app.data.Missing;
import org.onsager.app.io.Options;
import org.onsager.app.read.Identifiers.Census;
import org.onsager.core.InvalidInputException;
import org.onsager.core.Message;
import org.onsager.core.plugin.Context;
import org.onsager.scorer.model.Layout;

/**
 * The columns of a distributed table, settled by the rules for a file's from small summaries of its
 * parts. One pass finds how each column is read, one counts the values of possible identifiers, if
 * there are any, and one counts the values in the rows that are fitted.
 */
public final class DistributedColumns {

  /** Terms are learned exactly from so many different values, and else from a sketch of them. */
  private static final int MAX_TERM_VALUES = 50_000;

  /** A layout in a form that can be sent to the parts. */
  public interface SentLayout extends Serializable {
    Layout.Named open(Context context);
  }

  private final DistributedTable.Raw table;
  private final Function<Layout.Named, SentLayout> sender;
  private final TableColumns collected;
  private final PartFormat format;
  private final InputLayout learner;

  /** The inputs, the target and any fold column. */
  private final List<ColumnCollector> read = new ArrayList<>();

  /** Reads those with all the words of the table, by their collectors' codes. */
  private final PartRows provisional;

  private final CountScan.Found counted;
  private final List<Column> inputs = new ArrayList<>();
  private final List<double[]> weights = new ArrayList<>();
  private final Target target;

  /**
   * Reads the table. Missing cells are treated in the usual way, unless the roles say otherwise.
   */
  public DistributedColumns(
      DistributedTable.Raw table,
      Roles roles,
      Missing usual,
      Function<Layout.Named, SentLayout> sender,
      Consumer<Message> notices) {
    this.table = table;
    this.sender = sender;
    this.collected = table.sample(part -> open(part, roles, usual, notices));
    this.format = PartFormat.of(collected, roles.options());
    EvidenceScan.Found found = gather(table, format, collected);
    collected.checkCells();
    collected.requireNoFaults();

    this.learner = collected.inputLayout();
    read.addAll(collected.inputs());
    if (read.isEmpty()) {
      throw InvalidInputException.of("%s has no input column.", table.name());
    }
    read.addAll(collected.responses());
    collected.column(Options.FOLD_COLUMN).ifPresent(read::add);
    int width = collected.inputs().size();
    for (ColumnCollector column : read) {
      if (column.hasOverflowed()) {
        throw tooManyLevels(column);
      }
    }
    this.provisional =
        new PartRows(
            format,
            sender.apply(
                learner.of(collected.inputs().stream().map(ColumnCollector::provisional).toList())),
            read.stream()
                .skip(width)
                .map(each -> new PartRows.Label(each.name(), each.levels()))
                .toList(),
            collected.column(Options.WEIGHTS).map(ColumnCollector::name).orElse(null));
    this.counted =
        count(
            IntStream.range(0, read.size())
                .mapToObj(j -> new CountScan.Subject(j, List.of(), limit(j)))
                .toList());
    for (int j = 0; j < width && counted.rows() > 0; j++) {
      addInput(read.get(j), counted.values().get(j));
    }
    ValueCounts labels = counted.values().get(width);
    this.target =
        new Target(
            collected.checkTarget(read.get(width), read.get(width).column(labels.values())),
            labels.weights(),
            i -> table.name());
    collected.conclude(counted.rows(), found.weighed() - counted.rows(), found.rows());
  }

  private static TableColumns open(
      DistributedTable.Part part, Roles roles, Missing usual, Consumer<Message> notices) {
    DataFile file = PartFormat.file(roles.options(), part.name());
    if (!Arrays.equals("\n".getBytes(file.encoding()), new byte[] {'\n'})) {
      throw new InvalidInputException(
          Message.format("Text in %s cannot be cut into parts at its line ends.", file.encoding())
              .mend("Save it as UTF-8, and leave %s out.", Options.ENCODING));
    }
    if (part instanceof DistributedTable.Records && !file.header().orElse(true)) {
      throw InvalidInputException.of(
          "The columns of %s have names. Leave %s out.", file, Options.NO_HEADER);
    }
    return PartSource.unchecked(
        file,
        () ->
            new TableColumns(
                part instanceof DistributedTable.Lines lines
                    ? new TextSource(file, lines.bytes())
                    : new SuppliedRows(
                        file,
                        Spliterators.spliteratorUnknownSize(
                            ((DistributedTable.Records) part).rows(), 0)),
                roles,
                usual,
                notices));
  }

  /** Lets the collectors learn how their columns are read, and leaves out what is no input. */
  private static EvidenceScan.Found gather(
      DistributedTable.Raw table, PartFormat format, TableColumns collected) {
    Optional<EvidenceScan.Found> summary = table.summarize(new EvidenceScan(format));
    collected.requireRows(summary.map(EvidenceScan.Found::rows).orElse(0L));
    EvidenceScan.Found found = summary.orElseThrow();
    Map<ColumnCollector, ValueCounts> kept = new HashMap<>();
    for (ColumnCollector column : collected.all()) {
      EvidenceScan.Evidence evidence = found.columns().get(kept.size());
      column.limitSpellings(EvidenceScan.MAX_SPELLINGS);
      evidence.cells().forEach(cell -> cell.tell(column, collected.source().file()));
      column.standFor(evidence.kinds());
      kept.put(column, evidence.kept());
    }
    BiFunction<ColumnCollector, Long, Census> census =
        (input, distinct) -> {
          ValueCounts values = Objects.requireNonNull(kept.get(input));
          return input.isMixed()
              ? input.mixedCensus(found.rows(), distinct)
              : new Census(
                  found.kept(), values.present(), values.present(), distinct, values.span());
        };
    // Most are cleared even if they have as many different values as they could.
    List<CensusScan.Suspect> suspects =
        collected.possibleIdentifiers().stream()
            .filter(
                input ->
                    input.identifies(
                        census.apply(
                            input,
                            input.hasWords() && !input.hasOverflowed()
                                ? input.levelCount()
                                : census.apply(input, 0L).present())))
            .map(input -> new CensusScan.Suspect(input.index(), input.hasWords(), input.isMixed()))
            .toList();
    Map<Integer, Long> distinct =
        suspects.isEmpty() ? Map.of() : table.countDistinct(new CensusScan(format, suspects));
    collected.leaveOut(input -> census.apply(input, distinct.getOrDefault(input.index(), 0L)));
    return found;
  }

  private InvalidInputException tooManyLevels(ColumnCollector column) {
    Message fault =
        Message.format(
            "The column '%s' has more than %s different values, which is too many for a distributed"
                + " fit.",
            column.name(), EvidenceScan.MAX_SPELLINGS);
    return new InvalidInputException(
        !collected.inputs().contains(column)
            ? fault.mend("Merge them.")
            : fault.mend(
                "Merge them, or leave it out with %s.%s",
                Options.IGNORE,
                column.holdsCodes()
                    ? Message.format(" %s reads its codes as numbers.", Options.NUMERIC)
                    : ""));
  }

  /** Of a plain number, only the mean and the extremes are needed. */
  private int limit(int j) {
    ColumnCollector column = read.get(j);
    if (column.hasWords() || column.holdsCodes() || j >= collected.inputs().size()) {
      return EvidenceScan.MAX_SPELLINGS;
    }
    return collected.parts().formula().columns().contains(column.name()) ? MAX_TERM_VALUES : 0;
  }

  private CountScan.Found count(List<CountScan.Subject> subjects) {
    return table.summarize(new CountScan(provisional, subjects)).orElseThrow();
  }

  private void addInput(ColumnCollector input, ValueCounts values) {
    if (input.holdsCodes() && !values.isExact()) {
      throw tooManyLevels(input);
    }
    Column column = input.column(values.isExact() ? values.values() : values.outline());
    inputs.add(
        learner.marked(collected.checkInput(input, column, values.present(), values.gaps())));
    weights.add(values.isExact() ? values.weights() : values.outlineWeights());
  }

  /** How many rows are fitted. */
  public long rows() {
    return counted.rows();
  }

  /** How each input was read, or why it was left out. */
  public List<ColumnReading> readings() {
    return collected.readings();
  }

  /** The target's different values or, if they are very many, some that include its extremes. */
  public Target target() {
    return target;
  }

  /** How many different values the fold column has, if there is one. */
  public Optional<Integer> folds() {
    return Optional.of(foldsByCell().size()).filter(count -> count > 0);
  }

  private Map<Double, Integer> foldsByCell() {
    Map<Double, Integer> folds = new HashMap<>();
    collected
        .column(Options.FOLD_COLUMN)
        .ifPresent(
            column -> {
              ValueCounts values = counted.values().get(read.size() - 1);
              double[] cells = values.values();
              double[] positions = column.column(values.values()).values();
              IntStream.range(0, cells.length)
                  .forEach(k -> folds.put(cells[k], (int) positions[k]));
            });
    return folds;
  }

  /** Learns the layout, as {@link Inputs#encode} does. */
  public Layout.Named layout(Predicate<String> unpenalized, boolean intercept) {
    Formula formula = collected.parts().formula();
    Map<String, Cases> cases = new HashMap<>();
    for (int j = 0; j < inputs.size(); j++) {
      if (formula.columns().contains(inputs.get(j).name())) {
        ValueCounts values = counted.values().get(j);
        cases.put(
            inputs.get(j).name(),
            cases(
                values.isExact() ? inputs.get(j) : read.get(j).column(values.values()),
                values,
                j,
                List.of()));
      }
    }
    TermLayout terms =
        new TermLayout(
            formula,
            cases,
            inputs.stream().map(Column::name).collect(Collectors.toSet()),
            collected.parts().hidden());
    Layout.Named layout =
        terms.after(
            learner.of(inputs, weights::get, terms.freeInputs(unpenalized), intercept),
            terms.variables(),
            unpenalized,
            intercept);
    return narrow(layout);
  }

  /** Learns the layout of an additive model, as {@link Inputs#coded} does. */
  public Layout.Named coded() {
    return narrow(
        learner.coded(inputs.stream().map(Column::withMissingLevel).toList(), weights::get));
  }

  private static Layout.Named narrow(Layout.Named layout) {
    if (layout.names().size() > Shards.MAX_COLUMNS) {
      Map.Entry<String, List<String>> widest =
          Collections.max(
              layout.groups().entrySet(), Comparator.comparingInt(each -> each.getValue().size()));
      throw new InvalidInputException(
          Message.format(
                  "A distributed fit takes %s columns at most, and this one has %s, of which '%s'"
                      + " has %s.",
                  Shards.MAX_COLUMNS,
                  layout.names().size(),
                  widest.getKey(),
                  widest.getValue().size())
              .mend("Merge levels, or leave columns out with %s.", Options.IGNORE));
    }
    return layout;
  }

  /** A function of values that are only sketched takes a pass, so that it misses no level. */
  private Cases cases(Column column, ValueCounts values, int cell, List<Cases.Step> steps) {
    Function<Cases.Step, Cases> recount =
        step -> {
          List<Cases.Step> more = Stream.concat(steps.stream(), Stream.of(step)).toList();
          ValueCounts results =
              count(List.of(new CountScan.Subject(cell, more, MAX_TERM_VALUES))).values().get(0);
          return cases(new Column(column.name(), results.values(), List.of()), results, cell, more);
        };
    return new Cases(
        column,
        values.weights(),
        counted.wholeWeights() ? values.weights() : values.rows(),
        Optional.empty(),
        Optional.of(recount).filter(unused -> !values.isExact()));
  }

  /**
   * The rows under this layout. It refuses a target that does not suit the query's loss.
   *
   * @param labels the {@link #target}, perhaps with another positive class
   */
  public Supplier<Shards> shards(Layout.Named layout, Target labels, DistributedTable.Query query) {
    // The labels that a loss takes are an interval, so the extremes speak for the rest.
    double[] coded = labels.labels(query.loss());
    Map<Double, Double> signs = new HashMap<>();
    if (labels.classes(query.loss()).isPresent()) {
      double[] cells = counted.values().get(inputs.size()).values();
      IntStream.range(0, cells.length).forEach(k -> signs.put(cells[k], coded[k]));
    }
    PartRows rows =
        new PartRows(format, sender.apply(layout), provisional.labels(), provisional.weights());
    return () -> table.shards(query, new EncodeScan(rows, layout.names(), signs, foldsByCell()));
  }
}
