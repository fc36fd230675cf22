package org.onsager.app.model;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.onsager.algorithms.fit.Samples;
import org.onsager.app.data.DataFile;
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
 */
public record ScoredRows(Samples rows, double[][] links, Evaluation evaluation) {
  /** Reads a file, and keeps no row's inputs. It may lack the weights and the counts. */
  public static ScoredRows read(
      DataFile file,
      FittedModel model,
      Optional<String> weights,
      Optional<String> counts,
      Function<SparseRow, double[]> link,
      Consumer<Message> notices) {
    List<Feature> columns = columns(model);
    ScoredBatches batches = new ScoredBatches(file, model, columns.size());
    Rows.scanLabelled(
            file,
            model.schema().layout(),
            new Rows.Responses(columns, weights, counts, Optional.empty()),
            (row, share) -> {
              requireLabel(
                  model,
                  row.response().labels()[0],
                  () ->
                      file + ", row " + row.number() + ", column '" + columns.get(0).name() + "'");
              batches.add(row, link.apply(row.entries().orElseThrow()), share);
            })
        .forEach(notices);
    return batches.finish();
  }

  /**
   * Takes rows in memory. A class is its label if that is a number, and else its position; of two,
   * the negative one may also be −1.
   */
  public static ScoredRows of(Samples given, FittedModel model, LinearAlgebra algebra) {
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
        .forEach(i -> requireLabel(model, coded[0][i], () -> "Row " + (i + 1)));
    Matrix features = model.columns(given.features());
    Samples rows =
        samples(model, coded, given.weights(), given.offsets(), given.counts(), "The samples have");
    double[][] links =
        model.predictors().stream()
            .map(each -> Vectors.plus(each.link(features, algebra), 1, given.offsets()))
            .toArray(double[][]::new);
    return new ScoredRows(rows, links, Evaluator.of(model, rows, links));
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
    }
    return columns;
  }

  private static void requireLabel(FittedModel model, double label, Supplier<String> place) {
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
                    JointTarget.responses(loss.response(), cells, model.labels().size())))
        .orElse(rows);
  }
}
