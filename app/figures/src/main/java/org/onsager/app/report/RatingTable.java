package org.onsager.app.report;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import org.onsager.algorithms.fit.AdditiveModel;
import org.onsager.algorithms.fit.KernelModel;
import org.onsager.algorithms.fit.Predictor;
import org.onsager.algorithms.inference.Wald;
import org.onsager.app.io.Options;
import org.onsager.app.model.FittedModel;
import org.onsager.app.result.Rating;
import org.onsager.core.InvalidInputException;
import org.onsager.core.Message;
import org.onsager.scorer.model.AdditiveTerm;
import org.onsager.scorer.model.Feature;
import org.onsager.scorer.model.Layout;
import org.onsager.scorer.model.TermAxis;
import org.onsager.scorer.model.Training;

/** A whole model as rows from which a person can work out a link. */
public final class RatingTable {
  /** The setting that asks for it. */
  private static final Message.Setting TABLE = new Message.Setting("table", "", "table()");

  /** A 95% interval reaches so many standard errors to each side. */
  static final double REACH = Wald.quantile(0.95, Double.POSITIVE_INFINITY);

  private final Layout layout;
  private final boolean multiplies;

  /** The inputs that had missing cells in training. */
  private final Set<String> gaps = new HashSet<>();

  private final List<Rating> rows = new ArrayList<>();

  private RatingTable(ModelDescription description) {
    this.layout = description.model().schema().layout();
    this.multiplies = Ratio.of(description.model()).isPresent();
    if (layout instanceof Layout.Named named && named.imputed()) {
      named.features().stream().filter(Feature::marksMissing).map(Feature::name).forEach(gaps::add);
      description.overview().columns.stream()
          .filter(column -> column.missing() > 0)
          .forEach(column -> gaps.add(column.column()));
    }
  }

  /** How to ask for it. On the command line its flag is another command's. */
  static String asked(Message.Style style) {
    return (style.equals(Message.Style.FLAGS) ? "show " : "") + style.write(TABLE);
  }

  /** For each class or target in turn, the intercept and then the terms. Refuses a kernel. */
  public static List<Rating> of(ModelDescription description) {
    FittedModel model = description.model();
    if (model.predictors().get(0) instanceof KernelModel) {
      throw new InvalidInputException(
          Message.format(
                  "%s needs a link that is a sum over the inputs, and that of a %s is not.",
                  TABLE, Options.KERNEL)
              .mend("Fit curves and pairs with %s.", Options.ADDITIVE));
    }
    RatingTable table = new RatingTable(description);
    Map<String, List<Place<String>>> linear =
        model.isAdditive()
            ? Map.of()
            : new LinearPlaces(
                    table.layout,
                    table.gaps,
                    model.training().flatMap(Training::means).orElse(Map.of()))
                .byTerm();
    for (int k = 0; k < model.predictors().size(); k++) {
      Predictor output = model.predictors().get(k);
      Optional<String> label = model.labels().stream().skip(k).findFirst();
      if (description.intercept() || output.intercept() != 0) {
        table.add(label, Rating.INTERCEPT, List.of(), output.intercept(), Double.NaN, 1);
      }
      if (output instanceof AdditiveModel additive) {
        additive.terms().forEach(term -> table.add(label, term));
      } else {
        table.add(label, linear, model.coefficients(output));
      }
      table.addOffset(label);
      model
          .namedThresholds()
          .forEach(
              (between, value) ->
                  table.rows.add(
                      new Rating(
                          label,
                          Rating.THRESHOLD,
                          List.of(
                              new Rating.Cell(
                                  model.schema().target(), between, OptionalDouble.empty())),
                          value,
                          known(Double.NaN),
                          known(Double.NaN),
                          known(Double.NaN),
                          known(Double.NaN))));
    }
    return Collections.unmodifiableList(table.rows);
  }

  private void add(
      Optional<String> label,
      Map<String, List<Place<String>>> terms,
      Map<String, Double> coefficients) {
    terms.forEach(
        (term, places) -> {
          for (Place<String> place : places) {
            double effect = place.effect(column -> coefficients.getOrDefault(column, 0.0));
            add(label, term, place.cells(), effect, Double.NaN, place.share());
          }
        });
  }

  private void add(Optional<String> label, AdditiveTerm term) {
    List<Place<Integer>> places = List.of(new Place<>(List.of(), Map.of(0, 1.0), 1));
    for (TermAxis axis : term.axes()) {
      places = Place.crossed(places, along(axis), (slow, fast) -> slow * axis.cells() + fast);
    }
    for (Place<Integer> place : places) {
      boolean stored = place.weights().size() == 1;
      add(
          label,
          term.name(),
          place.cells(),
          place.effect(cell -> term.values()[cell]),
          stored ? place.effect(cell -> term.errors()[cell]) : Double.NaN,
          stored ? place.effect(cell -> term.shares()[cell]) : Double.NaN);
    }
    TermAxis axis = term.axes().get(0);
    if (term.axes().size() == 1 && axis.shape() == TermAxis.Shape.LINE && axis.present() == 2) {
      CellNames names = CellNames.of(axis, layout);
      double span = axis.knots()[1] - axis.knots()[0];
      add(
          label,
          term.name(),
          List.of(names.words(names.dates() ? "per day beyond" : "per unit beyond")),
          (term.values()[1] - term.values()[0]) / span,
          // The line turns about the mean, unless a missing cell's value shifts it too.
          axis.missing() ? Double.NaN : (term.errors()[0] + term.errors()[1]) / span,
          Double.NaN);
    }
  }

  /** Its cells, and then any place between two of them that stands in for a missing number. */
  private List<Place<Integer>> along(TermAxis axis) {
    CellNames names = CellNames.of(axis, layout);
    List<Place<Integer>> places = new ArrayList<>();
    for (int cell = 0; cell < axis.cells(); cell++) {
      places.add(Place.of(names.cell(axis, cell), Map.of(cell, 1.0)));
    }
    Optional<Feature.Numeric> number = CellNames.number(axis, layout);
    if (number.isPresent() && !axis.missing() && gaps.contains(axis.input())) {
      int cell = axis.code(number.get().mean());
      double next = axis.fraction(number.get().mean(), cell);
      // Two weights tell it from a cell, which has rows and an error of its own.
      places.add(Place.of(names.words(CellNames.MISSING), Map.of(cell, 1 - next, cell + 1, next)));
    }
    return places;
  }

  private void addOffset(Optional<String> label) {
    if (layout instanceof Layout.Named named && named.offset().isPresent()) {
      String column = named.offset().get().column();
      String term = named.offset().get().exposure() ? "log(" + column + ")" : column;
      OptionalDouble none = OptionalDouble.empty();
      rows.add(
          new Rating(
              label,
              term,
              List.of(new CellNames(term, false).perUnit()),
              1,
              none,
              none,
              none,
              none));
    }
  }

  /** An error or a share that is not known is NaN. */
  private void add(
      Optional<String> label,
      String term,
      List<Rating.Cell> cells,
      double effect,
      double error,
      double share) {
    rows.add(
        new Rating(
            label,
            term,
            cells,
            effect,
            known(multiplies ? Math.exp(effect) : Double.NaN),
            known(effect - REACH * error),
            known(effect + REACH * error),
            known(share)));
  }

  private static OptionalDouble known(double value) {
    return Double.isFinite(value) ? OptionalDouble.of(value) : OptionalDouble.empty();
  }
}
