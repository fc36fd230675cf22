package org.onsager.app.model;

import com.google.common.collect.Maps;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.IntToDoubleFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.onsager.algorithms.fit.Samples;
import org.onsager.app.data.DataFile;
import org.onsager.app.io.Options;
import org.onsager.app.read.Cells;
import org.onsager.app.read.JointTarget;
import org.onsager.app.read.Rows;
import org.onsager.app.result.Evaluation;
import org.onsager.core.InvalidInputException;
import org.onsager.core.Message;
import org.onsager.core.Names;
import org.onsager.core.Numbers;
import org.onsager.core.function.LabelDomain;
import org.onsager.core.function.Loss;
import org.onsager.core.function.Responses;
import org.onsager.core.linear.DenseMatrix;
import org.onsager.core.linear.LinearAlgebra;
import org.onsager.core.linear.Matrix;
import org.onsager.core.linear.Vectors;
import org.onsager.scorer.model.Baseline;
import org.onsager.scorer.model.Feature;
import org.onsager.scorer.model.Layout;
import org.onsager.scorer.model.Schema;
import org.onsager.scorer.row.Levels;
import org.onsager.scorer.row.SparseRow;

/**
 * Labelled rows, coded by a model alone as its training rows were, with the links that it gives
 * them, and their evaluation.
 *
 * @param rows without their features; of a long file, perhaps only a random sample
 * @param links by output, with the offsets
 * @param evaluation of all the rows
 * @param by the sums of every column that is drawn
 */
public record ScoredRows(
    Samples rows, double[][] links, Evaluation evaluation, Map<String, List<Evaluation.Level>> by) {
  /** The columns that weigh, count and group the rows of a file, which may lack any. */
  public record Weighing(
      Optional<String> weights, Optional<String> counts, Optional<String> groups) {
    /** With the other's columns where this has none. */
    public Weighing or(Weighing other) {
      return new Weighing(
          weights.or(other::weights), counts.or(other::counts), groups.or(other::groups));
    }
  }

  /** Reads a file, and keeps no row's inputs. */
  public static ScoredRows read(
      DataFile file,
      Predictions predictions,
      Weighing weighing,
      Checks checks,
      Consumer<Message> notices) {
    List<Breakdown> sums = breakdowns(predictions.fitted(), checks);
    return scan(file, predictions, weighing, true, sums, notices).finish(checks, levels(sums));
  }

  static ScoredBatches scan(
      DataFile file,
      Predictions predictions,
      Weighing weighing,
      boolean mayStream,
      List<Breakdown> sums,
      Consumer<Message> notices) {
    FittedModel model = predictions.fitted();
    List<Feature> columns = columns(model);
    Function<SparseRow, double[]> link = predictions.rowLinks();
    RowOutcomes outcomes = new RowOutcomes(model);
    ScoredBatches batches = new ScoredBatches(file, model, columns.size(), mayStream);
    Rows.scanLabelled(
            file,
            model.schema().layout(),
            new Rows.Responses(
                columns,
                weighing.weights(),
                weighing.counts(),
                Optional.empty(),
                weighing.groups(),
                sums.stream().map(each -> each.column).toList()),
            (row, share) -> {
              Rows.Response response = row.response();
              requireLabels(
                  model,
                  k -> response.labels()[k],
                  columns.size(),
                  () ->
                      file + ", row " + row.number() + ", column '" + columns.get(0).name() + "'");
              double[] links = link.apply(row.entries().orElseThrow());
              batches.add(row, links, share);
              if (!sums.isEmpty()) {
                double[] own =
                    outcomes.of(
                        response.labels(),
                        Vectors.of(links.length, k -> links[k] + row.offset()),
                        row.offset(),
                        response.weight(),
                        response.count());
                IntStream.range(0, sums.size())
                    .forEach(k -> sums.get(k).add(row.kept().get(k), row.cells(), own));
              }
            })
        .forEach(notices);
    return batches;
  }

  private static List<Breakdown> breakdowns(FittedModel model, Checks checks) {
    return checks.columns().stream()
        .map(name -> new Breakdown(name, model.schema().layout()))
        .toList();
  }

  private static Map<String, List<Evaluation.Level>> levels(List<Breakdown> sums) {
    Map<String, List<Evaluation.Level>> levels = new LinkedHashMap<>();
    sums.forEach(each -> levels.put(each.column, each.levels()));
    return levels;
  }

  /**
   * Takes rows in memory. A class is its label if that is a number, and else its position; of two,
   * the negative one may also be −1.
   */
  public static ScoredRows of(
      Samples given, FittedModel model, Checks checks, LinearAlgebra algebra) {
    Layout layout = model.schema().layout();
    if (given.features().columns() != layout.inputs().size()) {
      throw InvalidInputException.of(
          "The samples have %s, and the model needs %s: %s.",
          Cells.count(given.features().columns(), "column"),
          layout.inputs().size(),
          Names.list(layout.inputs()));
    }
    List<Feature> columns = columns(model);
    double[][] cells =
        given.responses().length > 0 ? given.responses() : new double[][] {given.labels()};
    if (cells.length != columns.size()) {
      throw InvalidInputException.of(
          "The samples have %s, and the model needs %s.",
          Cells.count(cells.length, "response"),
          Names.list(columns.stream().map(Feature::name).toList()));
    }
    double[][] coded = cells.clone();
    for (int k = 0; k < cells.length; k++) {
      if (columns.get(k) instanceof Feature.Category category) {
        boolean events = model.fits(Responses.Kind.SURVIVAL) && k == Responses.EVENT;
        coded[k] = positions(cells[k], category, events);
      }
    }
    IntStream.range(0, given.rows())
        .forEach(i -> requireLabels(model, k -> coded[k][i], coded.length, () -> "Row " + (i + 1)));
    Matrix features = model.columns(given.features());
    Samples rows =
        samples(
            model,
            coded.clone(),
            given.weights(),
            given.offsets(),
            given.counts(),
            "The samples have");
    double[][] links =
        model.predictors().stream()
            .map(each -> Vectors.plus(each.link(features, algebra), 1, given.offsets()))
            .toArray(double[][]::new);
    List<Breakdown> sums =
        breakdowns(
            model,
            checks.withDrawn(
                checks.drawn().stream().filter(layout.inputs()::contains).toList(), model));
    RowOutcomes outcomes = new RowOutcomes(model);
    for (Breakdown each : sums) {
      if (!layout.inputs().contains(each.column)) {
        throw InvalidInputException.of(
            "In %s: %s", Options.BY, Names.unknown("column", each.column, layout.inputs()));
      }
      double[] values = given.features().column(layout.inputs().indexOf(each.column));
      for (int i : Vectors.support(given.weights())) {
        each.add(
            values[i],
            outcomes.of(
                Vectors.of(coded.length, k -> coded[k][i]),
                Vectors.of(links.length, k -> links[k][i]),
                given.offsets()[i],
                given.weights()[i],
                given.counts()[i]));
      }
    }
    Map<String, List<Evaluation.Level>> by = levels(sums);
    return new ScoredRows(
        rows,
        links,
        Evaluator.of(model, rows, links, checks, Maps.filterKeys(by, checks.by()::contains)),
        by);
  }

  private static double[] positions(double[] cells, Feature.Category category, boolean events) {
    List<String> labels = category.levels();
    boolean numbers = labels.stream().allMatch(label -> Numbers.parse(label).isPresent());
    List<String> codes =
        numbers
            ? labels
            : events
                ? Schema.USUAL_EVENTS
                : IntStream.range(0, labels.size()).mapToObj(Integer::toString).toList();
    Levels levels = new Levels(codes);
    Map<Double, Integer> found = new HashMap<>();
    if (!numbers && !events && labels.size() == 2) {
      found.put(-1.0, 0);
    }
    return Vectors.of(
        cells.length,
        i -> {
          int position =
              found.computeIfAbsent(cells[i], cell -> levels.find(Numbers.exact(cell + 0.0)));
          if (position < 0) {
            throw InvalidInputException.of(
                "Row %s has %s for '%s', which must be one of %s.",
                i + 1, Numbers.exact(cells[i]), category.name(), Names.list(codes));
          }
          return position;
        });
  }

  /** The columns of responses. A cell is a number, or the position of a level. */
  private static List<Feature> columns(FittedModel model) {
    Schema schema = model.schema();
    if (!model.classLabels().isEmpty()) {
      return List.of(Feature.Category.ofLabels(schema.target(), model.classLabels()));
    }
    List<Feature> columns = new ArrayList<>();
    (model.labels().isEmpty() ? List.of(schema.target()) : model.labels())
        .forEach(name -> columns.add(new Feature.Numeric(name, Double.NaN)));
    if (model.fits(Responses.Kind.SURVIVAL)) {
      String event = model.baseline().map(Baseline::event).orElse("event");
      columns.add(Feature.Category.ofLabels(event, schema.events()));
      model.strata().ifPresent(columns::add);
      model
          .baseline()
          .flatMap(Baseline::start)
          .ifPresent(name -> columns.add(new Feature.Numeric(name, Double.NaN)));
    }
    return columns;
  }

  private static void requireLabels(
      FittedModel model, IntToDoubleFunction cells, int count, Supplier<String> place) {
    double label = cells.applyAsDouble(0);
    if (model.baseline().flatMap(Baseline::start).isPresent()) {
      JointTarget.requireStart(cells.applyAsDouble(count - 1), label, place);
    }
    LabelDomain domain =
        model.fits(Responses.Kind.SURVIVAL)
            ? LabelDomain.NON_NEGATIVE
            : model
                .criterion()
                .scalar()
                .map(Loss::labels)
                .filter(labels -> labels != LabelDomain.BINARY)
                .orElse(LabelDomain.REAL);
    if (!domain.contains(label)) {
      throw InvalidInputException.of(
          "%s: the label is %s, but for the loss '%s' it must be %s.",
          place.get(), Numbers.exact(label), model.criterion().spec(), domain.description());
    }
  }

  /** The rows of these coded cells, by column. The subject is that of a message. */
  static Samples samples(
      FittedModel model,
      double[][] cells,
      double[] weights,
      double[] offsets,
      double[] counts,
      String subject) {
    int size = weights.length;
    double[] labels =
        model.schema().classes().isPresent()
            ? Vectors.of(size, i -> 2 * cells[0][i] - 1)
            : cells[0];
    Samples rows = new Samples(DenseMatrix.wrapColumns(size), labels, weights, offsets, counts);
    if (model.fits(Responses.Kind.SURVIVAL)) {
      // The first of the schema's labels is that of an event.
      cells[Responses.EVENT] =
          Arrays.stream(cells[Responses.EVENT]).map(level -> level == 0 ? 1 : 0).toArray();
      if (Vectors.largest(Vectors.product(weights, cells[Responses.EVENT])) == 0) {
        throw InvalidInputException.of("%s no events to test on.", subject);
      }
    }
    return model
        .joint()
        .map(
            loss ->
                rows.withResponses(
                    JointTarget.responses(
                        loss.response(),
                        cells,
                        model.classLabels().size(),
                        model.strata().isPresent())))
        .orElse(rows);
  }
}
