package org.onsager.app.read;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.DoubleUnaryOperator;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.onsager.algorithms.fit.Samples;
import org.onsager.app.io.Options;
import org.onsager.core.InvalidInputException;
import org.onsager.core.Memory;
import org.onsager.core.Message;
import org.onsager.core.Names;
import org.onsager.core.Numbers;
import org.onsager.core.function.JointLoss;
import org.onsager.core.function.Responses;
import org.onsager.core.linear.Vectors;
import org.onsager.core.plugin.Range;
import org.onsager.scorer.model.Feature;
import org.onsager.scorer.model.Schema;
import org.onsager.scorer.row.Levels;

/** A table's responses as a joint loss takes them. */
public final class JointTarget {
  /** Labels of an event that need no explaining, each after that of a censored row. */
  private static final List<List<String>> EVENT_WORDS =
      List.of(List.of("0", "1"), List.of("false", "true"), List.of("no", "yes"));

  private final Table table;
  private final JointLoss loss;
  private final List<Coding> codings = new ArrayList<>();
  private final List<String> outputs;
  private final boolean started;

  /** The label of an event, and then those of a censored row. */
  private final List<String> eventLabels = new ArrayList<>();

  /**
   * Refuses responses that the loss cannot be fitted to.
   *
   * @param event the label of an event, if it was given
   * @param started whether the last response is a start, which a fourth one always is
   */
  public JointTarget(Table table, JointLoss loss, Optional<String> event, boolean started) {
    this.started =
        started
            || (loss.response() == Responses.Kind.SURVIVAL
                && table.further().size() == Responses.START);
    this.table = table;
    this.loss = loss;
    Target first = table.target();
    requireSuitedColumns();
    this.outputs =
        switch (loss.response()) {
          case CLASSES, ORDERED -> {
            List<String> labels =
                first.classLabels(Options.spec(Options.LOSS, loss.spec().toString()));
            codings.add(Coding.classes(first, labels));
            yield loss.response() == Responses.Kind.ORDERED ? List.<String>of() : labels;
          }
          case QUANTITIES -> {
            List<Target> all = Stream.concat(Stream.of(first), table.further().stream()).toList();
            all.forEach(
                target -> codings.add(numbers(target, Range.above(Double.NEGATIVE_INFINITY))));
            yield all.stream().map(Target::name).toList();
          }
          case SURVIVAL -> {
            codings.add(numbers(first, Range.NON_NEGATIVE));
            codings.add(events(table.further().get(0), event));
            strata()
                .ifPresent(
                    strata -> codings.add(Coding.classes(table.further().get(1), strata.levels())));
            start().ifPresent(start -> codings.add(starts(start)));
            yield List.of();
          }
        };
  }

  /** Samples in memory give by position what a file gives by name. */
  private void requireSuitedColumns() {
    int further = table.further().size();
    if (loss.response().isClasses()
        ? further > 0
        : loss.response() == Responses.Kind.SURVIVAL
            && (further < 1 || further > Responses.START)) {
      throw InvalidInputException.of(
          "Samples for the loss '%s' need %s",
          loss.spec(),
          loss.response().isClasses()
              ? "the classes as their labels."
              : "a time, an event and perhaps a stratum and a start as their responses.");
    }
    // One number added to the link of every class would change nothing.
    if (loss.response().isClasses() && Vectors.largest(table.offsets()) > 0) {
      throw InvalidInputException.of(
          "Samples for the loss '%s' can have no offsets. Leave them out.", loss.spec());
    }
  }

  private Coding numbers(Target target, Range range) {
    if (target.isText()) {
      throw new InvalidInputException(target.notNumbers(loss.spec()));
    }
    return Coding.within(target, loss.spec(), range::contains, range.toString());
  }

  private Coding events(Target column, Optional<String> given) {
    List<String> labels = column.names();
    List<String> keys =
        labels.stream().map(label -> Levels.key(label).toLowerCase(Locale.ROOT)).toList();
    Optional<List<String>> usual =
        EVENT_WORDS.stream().filter(pair -> pair.containsAll(keys)).findFirst();
    int index =
        given
            .map(label -> new Levels(labels).find(label.strip()))
            .orElseGet(() -> usual.map(pair -> keys.indexOf(pair.get(1))).orElse(-1));
    String holds = "The column '" + column.name() + "' holds " + Names.list(labels);
    if (index < 0 && given.isEmpty() && usual.isEmpty()) {
      throw new InvalidInputException(
          Message.format("%s, and it is not clear which is an event.", holds)
              .mend("Name it with %s; all other rows are then censored.", Options.POSITIVE));
    }
    if (index < 0) {
      String lacks = given.map(label -> " and no '" + label + "'").orElse("");
      throw new InvalidInputException(
          Message.format("%s%s, so there are no events in the rows that are fitted.", holds, lacks)
              .mend("Check the column, or name the label of an event with %s.", Options.POSITIVE));
    }
    eventLabels.add(labels.get(index));
    labels.stream().filter(label -> !label.equals(labels.get(index))).forEach(eventLabels::add);
    // Other rows may be censored, even if none of these is.
    String censored = usual.map(pair -> pair.get(0)).orElse("0");
    if (!keys.contains(censored) && (usual.isPresent() || !column.isText())) {
      eventLabels.add(censored);
    }
    double[] values = column.distinct(Integer.MAX_VALUE);
    DoubleUnaryOperator known = column.classOf();
    return new Coding(
        column,
        value ->
            value == values[index]
                ? 1
                : value == 0 || !Double.isNaN(known.applyAsDouble(value)) ? 0 : Double.NaN,
        "the training rows had " + Names.list(labels));
  }

  private Optional<Target> start() {
    return started
        ? Optional.of(table.further().get(table.further().size() - 1))
        : Optional.empty();
  }

  private Coding starts(Target start) {
    Coding coding = numbers(start, Range.above(Double.NEGATIVE_INFINITY));
    double[] starts = coded(coding);
    double[] times = coded(codings.get(Responses.TIME));
    for (int i : Vectors.support(table.weights())) {
      int row = i;
      requireStart(starts[i], times[i], () -> start.place(row));
    }
    return coding;
  }

  /** Refuses a row that is never at risk. */
  public static void requireStart(double start, double time, Supplier<String> place) {
    if (start >= time) {
      throw new InvalidInputException(
          Message.format(
                  "%s: the start is %s, which is not before the row's time, %s.",
                  place.get(), Numbers.exact(start), Numbers.exact(time))
              .mend("Correct it, or remove the row."));
    }
  }

  /** The column of a survival response's strata, if there is one. */
  private Optional<Feature.Category> strata() {
    return table.further().stream()
        .filter(column -> loss.response() == Responses.Kind.SURVIVAL)
        .limit(table.further().size() - (started ? 1L : 0))
        .skip(1)
        .findFirst()
        .map(column -> Feature.Category.ofLabels(column.name(), column.names()));
  }

  /** Refuses responses of which a fit without one row may see no event. */
  public void requireRowsToHoldOut() {
    if (loss.response() == Responses.Kind.SURVIVAL
        && Vectors.sum(Vectors.product(coded(codings.get(1)), table.counts())) < 2) {
      throw new InvalidInputException(
          Message.of("There is only one event, and holding rows out needs 2 or more.")
              .mend("Give one %s.", Options.LAMBDA));
    }
  }

  private static double[] coded(Coding coding) {
    return coding.target().coded(coding);
  }

  /** The rows to fit, with these inputs. */
  public TrainingData training(Inputs.Encoded inputs) {
    double[][] columns = codings.stream().map(JointTarget::coded).toArray(double[][]::new);
    String name =
        loss.response() == Responses.Kind.QUANTITIES
            ? String.join(", ", outputs)
            : table.target().name();
    TrainingData.Outputs described =
        new TrainingData.Outputs(
            outputs, codings, Optional.of(loss.response()), strata(), start().map(Target::name));
    return new TrainingData(
        new Schema(
            inputs.layout(),
            name,
            Optional.empty(),
            eventLabels.isEmpty() ? Schema.USUAL_EVENTS : List.copyOf(eventLabels)),
        new Samples(
            inputs.matrix(),
            columns[0],
            table.weights(),
            table.offsets(),
            table.counts(),
            described.responses(columns),
            inputs.encoder()),
        Optional.empty(),
        table.target(),
        described,
        table.sha256());
  }

  /** Coded columns as a loss of this kind takes them. */
  public static double[][] responses(
      Responses.Kind kind, double[][] coded, int classes, boolean stratified) {
    int rows = coded[0].length;
    return switch (kind) {
      case QUANTITIES -> coded;
      case SURVIVAL ->
          stratified
              ? coded
              : Stream.concat(
                      Stream.of(coded[0], coded[1], new double[rows]), Stream.of(coded).skip(2))
                  .toArray(double[][]::new);
      case CLASSES, ORDERED -> {
        Memory.require(
            64.0 * rows * classes,
            "A fit of " + classes + " classes in " + rows + " rows",
            "Merge rare classes, or fit fewer rows.");
        yield IntStream.range(0, classes)
            .mapToObj(k -> Vectors.of(rows, i -> coded[0][i] == k ? 1 : 0))
            .toArray(double[][]::new);
      }
    };
  }
}
