package org.onsager.app.curve;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.onsager.app.chart.Mark;
import org.onsager.app.curve.Curve.Input;
import org.onsager.app.curve.Curve.Outline;
import org.onsager.app.simulation.Measurement;
import org.onsager.app.sweep.Goal;
import org.onsager.app.sweep.Grid;
import org.onsager.app.sweep.Row;
import org.onsager.core.InvalidInputException;
import org.onsager.core.NoAnswerException;
import org.onsager.core.filter.SpectralFilter;
import org.onsager.core.plugin.Context;
import org.onsager.core.plugin.Spec;
import org.onsager.core.teacher.Observable;
import org.onsager.core.teacher.Observables;
import org.onsager.core.teacher.Setting;
import org.onsager.theory.Forecast;
import org.onsager.theory.Planner;
import org.onsager.theory.ReplicaEquations;

/** Predictions: at the optimum, step by step, or at the smallest α that reaches a goal. */
public final class TheoryCurve {
  private static final String METHOD = "theory";

  private TheoryCurve() {}

  public static Curve of(Request request, Optional<Goal> goal, Context context) {
    if (goal.isPresent()) {
      return reaching(goal.get(), request, context);
    }
    if (request.has(SpectralFilter.KIND)) {
      return filtered(request.filterStudy(context));
    }
    Study study = request.study(context);
    return study.trace().isPresent() ? traced(study, context) : optima(study);
  }

  private static Curve optima(Study study) {
    List<Study.Place> places = study.places();
    BayesRows posterior = new BayesRows(study);
    return Curve.inTurn(
        outline(study, study.fixed(), study.inputs(), error(study.setting())),
        study.names(METHOD + " " + study.fixed()),
        i ->
            List.of(
                study.bayes()
                    ? posterior.at(
                        places.get(i).alpha(),
                        reached ->
                            row(
                                study,
                                PlacedForecast.of(
                                    reached,
                                    OptionalDouble.of(reached.alpha()),
                                    OptionalDouble.empty())))
                    : row(study, study.predict(places.get(i)))));
  }

  private static Curve traced(Study study, Context context) {
    Map<String, String> fixed = study.fixed();
    fixed.put(
        "solver", (study.bayes() ? study.solver() : study.evolution(context).spec()).toString());
    List<Study.Place> places = study.places();
    List<String> names = study.names(METHOD + " " + fixed);
    // One step, so that a solver that cannot take the setting says so before the work starts.
    var unused =
        study.evolution(context, 1).apply(places.get(0).alpha(), places.get(0).lambda().orElse(1));
    return Curve.inTurn(
        outline(study, fixed, study.inputs(), error(study.setting())),
        names,
        i -> steps(study, context, study.predict(places.get(i))));
  }

  private static Curve filtered(FilterStudy study) {

    study.requireCurve();
    return Curve.inTurn(
        outline(
            study.fixed(),
            study.placeColumns(),
            List.of(),
            study.inputs(),
            error(study.setting()),
            Caveats.of(study.setting(), false)),
        study.names(METHOD + " " + study.fixed()),
        i -> stages(study, study.alpha().values().get(i)));
  }

  private static List<Row> stages(FilterStudy study, double alpha) {
    if (study.best()) {
      return List.of(
          BestIteration.row(
              study,
              alpha,
              () -> BestIteration.ofTheory(study, alpha),
              stopped -> stages(stopped, alpha)));
    }
    List<RowBuilder> rows = study.rows(alpha);
    try {
      List<Observables> points = study.predicted(alpha);
      return IntStream.range(0, rows.size())
          .mapToObj(k -> rows.get(k).observables(points.get(k)).build(true, ""))
          .toList();
    } catch (NoAnswerException e) {
      return rows.stream().map(row -> row.build(false, String.valueOf(e.getMessage()))).toList();
    }
  }

  private static Curve reaching(Goal goal, Request request, Context context) {
    if (request.has(SpectralFilter.KIND)) {
      throw new InvalidInputException(
          "'solve-for' takes a loss and a penalty. With 'filter', give a grid of 'alpha'.");
    }
    if (request.alpha != null
        || request.trace
        || request.iterations != null
        || request.bestIterations) {
      throw new InvalidInputException(
          "'solve-for' finds alpha, and has no trace. Leave out 'alpha', 'trace' and"
              + " 'iterations'.");
    }
    Setting setting = request.setting(context);
    if (setting.ensemble().fixedAlpha().isPresent()) {
      throw InvalidInputException.of(
          "'solve-for' varies alpha, which the ensemble '%s' fixes. Choose another ensemble.",
          setting.ensemble().spec());
    }
    Planner planner = new Planner(new ReplicaEquations(setting));
    Study study =
        new Study(
            setting,
            Grid.of(1),
            request.lambdas(),
            Spec.of("auto"),
            OptionalInt.empty(),
            request.bayes,
            request.fields);
    Map<String, String> fixed = study.fixed();
    fixed.put("solve-for", goal.toString());
    List<OptionalDouble> lambdas = Study.choices(study.lambda());
    String stem =
        METHOD + " " + fixed + (study.fields() ? " fields" : "") + Study.contentOfFiles(setting);
    return Curve.inTurn(
        outline(study, fixed, study.inputs(), "alpha"),
        lambdas.stream().map(each -> stem + " lambda=" + Study.name(each)).toList(),
        i -> {
          Forecast found =
              study.bayes()
                  ? study.posterior().smallestAlpha(goal.observable(), goal.value())
                  : planner.smallestAlpha(lambdas.get(i), goal.observable(), goal.value());
          Function<Forecast, Row> plain =
              forecast ->
                  row(study, PlacedForecast.of(forecast, OptionalDouble.empty(), lambdas.get(i)));
          return List.of(
              study.bayes() && found.converged()
                  ? new BayesRows(study)
                      .at(
                          found.alpha(),
                          reached -> plain.apply(found.note().isEmpty() ? reached : found))
                  : plain.apply(found));
        });
  }

  private static Outline outline(
      Study study, Map<String, String> fixed, List<Input> inputs, String output) {
    List<String> extras = new ArrayList<>(study.boundaryColumns());
    extras.addAll(study.fieldColumns());
    extras.addAll(study.bayes() && study.trace().isEmpty() ? BayesRows.COLUMNS : List.of());
    return outline(fixed, study.placeColumns(), extras, inputs, output, study.notices());
  }

  private static Outline outline(
      Map<String, String> fixed,
      List<String> place,
      List<String> extras,
      List<Input> inputs,
      String output,
      List<String> notices) {
    List<String> columns = new ArrayList<>(place);
    Arrays.stream(Observable.values()).map(Observable::toString).forEach(columns::add);
    columns.addAll(extras);
    List<String> drawable = new ArrayList<>(columns);
    drawable.addAll(List.of("certifiedRate", "rateBound", Measurement.RATE));
    columns.addAll(List.of("converged", "certifiedRate", "rateBound", Measurement.RATE, "note"));
    return new Outline(METHOD, Mark.LINE, fixed, columns, drawable, inputs, output, notices);
  }

  private static Row row(Study study, PlacedForecast prediction) {
    Forecast forecast = prediction.forecast();
    RowBuilder row = prediction.row(study.fields()).number(Measurement.RATE, forecast.rate());
    forecast
        .observables()
        .ifPresent(found -> row.measurement(Measurement.of(found, forecast.boundary())));
    return row.build(forecast.converged(), prediction.note());
  }

  private static List<Row> steps(Study study, Context context, PlacedForecast limit) {
    int wanted = study.trace().orElseThrow();
    List<Observables> steps =
        limit.lambda().isPresent()
            ? study
                .evolution(context, wanted)
                .apply(limit.alpha().orElseThrow(), limit.lambda().getAsDouble())
            : List.of();
    String fault =
        steps.size() < wanted
            ? "The iteration blows up after " + steps.size() + " steps."
            : limit.divergence(steps.stream().map(step -> step.overlaps().mse()).toList());
    boolean hasLimit = limit.forecast().converged();
    String note = hasLimit && !fault.isEmpty() ? fault : limit.note();
    List<Row> rows = new ArrayList<>();
    for (int t = 0; t < wanted; t++) {
      RowBuilder row =
          limit
              .row(study.fields())
              .number(Measurement.RATE, limit.forecast().rate())
              .number("iteration", t + 1);
      if (t < steps.size()) {
        row.observables(steps.get(t));
      }
      rows.add(row.build(hasLimit && fault.isEmpty(), note));
    }
    return rows;
  }

  private static String error(Setting setting) {
    return Observable.errorOn(setting.ensemble()).toString();
  }
}
