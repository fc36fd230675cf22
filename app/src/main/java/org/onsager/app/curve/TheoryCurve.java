package org.onsager.app.curve;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.BiConsumer;
import java.util.function.DoubleConsumer;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.onsager.app.chart.Mark;
import org.onsager.app.sweep.Goal;
import org.onsager.app.sweep.Grid;
import org.onsager.app.sweep.Row;
import org.onsager.core.InvalidInputException;
import org.onsager.core.NoAnswerException;
import org.onsager.core.filter.DirectFilter;
import org.onsager.core.filter.IterativeFilter;
import org.onsager.core.plugin.Context;
import org.onsager.core.plugin.Spec;
import org.onsager.core.solver.Solver;
import org.onsager.core.teacher.Observable;
import org.onsager.core.teacher.Observables;
import org.onsager.core.teacher.Setting;
import org.onsager.theory.Planner;
import org.onsager.theory.ReplicaEquations;
import org.onsager.theory.StateEvolution;
import org.onsager.theory.filter.FilterCurve;

/** Predictions: at the optimum, step by step, or at the smallest α that reaches a goal. */
public final class TheoryCurve implements Curve {
  private static final String METHOD = "theory";

  private final Outline outline;
  private final List<String> points;
  private final IntFunction<List<Row>> solver;

  private TheoryCurve(Outline outline, List<String> points, IntFunction<List<Row>> solver) {
    this.outline = outline;
    this.points = points;
    this.solver = solver;
  }

  public static Curve of(Request request, Optional<Goal> goal, Context context) {
    if (goal.isPresent()) {
      return reaching(goal.get(), request, context);
    }
    if (request.filter != null) {
      return filtered(request.study(request.filter, context));
    }
    Study study = request.study(context);
    return study.trace().isPresent() ? traced(study, context) : optima(study);
  }

  private static Curve optima(Study study) {
    ReplicaEquations equations = new ReplicaEquations(study.setting());
    Map<String, String> fixed = Study.describe(study.setting());
    List<Study.Place> places = study.places();
    return new TheoryCurve(
        outline(study.setting(), fixed, study.placeColumns(), study.inputs(), "mse"),
        study.names(METHOD + " " + fixed),
        i -> List.of(row(PlacedForecast.at(places.get(i), equations))));
  }

  private static Curve traced(Study study, Context context) {
    ReplicaEquations equations = new ReplicaEquations(study.setting());
    // A solver's parameters are its own to check; an evolution with no solver takes them itself.
    Spec named = study.solver();
    boolean isSolver =
        context.catalogue().providers(Solver.KIND).stream()
            .anyMatch(provider -> provider.name().equals(named.name()));
    StateEvolution evolution =
        context.create(
            StateEvolution.KIND,
            isSolver ? Spec.of(context.create(Solver.KIND, named).spec().name()) : named);
    Map<String, String> fixed = Study.describe(study.setting());
    fixed.put("solver", evolution.spec().toString());
    List<Study.Place> places = study.places();
    List<String> names = study.names(METHOD + " " + fixed);
    // One step, so that a solver that cannot take the setting says so before the work starts.
    evolution.trajectory(
        study.setting(), places.get(0).alpha(), places.get(0).lambda().orElse(1), 1);
    return new TheoryCurve(
        outline(study.setting(), fixed, study.placeColumns(), study.inputs(), "mse"),
        names,
        i -> steps(study, evolution, PlacedForecast.at(places.get(i), equations)));
  }

  private static Curve filtered(FilterStudy study) {
    if (study.filter() instanceof IterativeFilter iterative && !iterative.isFixed()) {
      throw new InvalidInputException(
          "'"
              + iterative.spec()
              + "' adapts to the data, so it has no fixed filter and no exact curve. It can be"
              + " simulated; in an experiment, add theory = false.");
    }
    return new TheoryCurve(
        outline(study.setting(), study.fixed(), study.placeColumns(), study.inputs(), "mse"),
        study.names(METHOD + " " + study.fixed()),
        i -> stages(study, study.alpha().values().get(i)));
  }

  private static List<Row> stages(FilterStudy study, double alpha) {
    FilterCurve curve = study.theory(alpha);
    List<Double> values = study.stages().values();
    List<RowBuilder> rows = study.rows(alpha);
    try {
      List<FilterCurve.Point> points =
          study.filter() instanceof IterativeFilter iterative
              ? curve.after(iterative, values.stream().mapToInt(Double::intValue).toArray())
              : values.stream()
                  .map(lambda -> curve.at((DirectFilter) study.filter(), lambda))
                  .toList();
      return IntStream.range(0, rows.size())
          .mapToObj(k -> rows.get(k).observables(points.get(k).observables()).build(true, ""))
          .toList();
    } catch (NoAnswerException e) {
      return rows.stream().map(row -> row.build(false, String.valueOf(e.getMessage()))).toList();
    }
  }

  private static Curve reaching(Goal goal, Request request, Context context) {
    if (request.filter != null) {
      throw new InvalidInputException(
          "'solve-for' takes a loss and a penalty. With 'filter', give a grid of 'alpha'.");
    }
    if (request.alpha != null || request.trace || request.iterations != null) {
      throw new InvalidInputException(
          "'solve-for' finds alpha, and has no trace. Leave out 'alpha', 'trace' and"
              + " 'iterations'.");
    }
    Setting setting = request.setting(context);
    if (setting.ensemble().fixedAlpha().isPresent()) {
      throw new InvalidInputException(
          "'solve-for' varies alpha, which the ensemble '"
              + setting.ensemble().spec()
              + "' fixes. Choose another ensemble.");
    }
    Planner planner = new Planner(new ReplicaEquations(setting));
    Map<String, String> fixed = Study.describe(setting);
    fixed.put("solve-for", goal.toString());
    Optional<Grid> grid = request.lambdas();
    List<OptionalDouble> lambdas = Study.choices(grid);
    List<Input> inputs =
        grid.filter(values -> values.size() > 1).stream()
            .map(values -> new Input("lambda", values.logarithmic()))
            .toList();
    return new TheoryCurve(
        outline(setting, fixed, List.of("alpha", "lambda"), inputs, "alpha"),
        lambdas.stream().map(each -> METHOD + " " + fixed + " lambda=" + Study.name(each)).toList(),
        i ->
            List.of(
                row(
                    PlacedForecast.of(
                        planner.smallestAlpha(lambdas.get(i), goal.observable(), goal.value()),
                        OptionalDouble.empty(),
                        lambdas.get(i)))));
  }

  private static Outline outline(
      Setting setting,
      Map<String, String> fixed,
      List<String> place,
      List<Input> inputs,
      String output) {
    List<String> columns = new ArrayList<>(place);
    Arrays.stream(Observable.values()).map(Observable::toString).forEach(columns::add);
    List<String> drawable = new ArrayList<>(columns);
    drawable.addAll(List.of("certifiedRate", "rateBound"));
    columns.addAll(List.of("converged", "certifiedRate", "rateBound", "note"));
    return new Outline(
        METHOD, Mark.LINE, fixed, columns, drawable, inputs, output, Study.notices(setting));
  }

  private static Row row(PlacedForecast prediction) {
    RowBuilder row = prediction.row();
    prediction.forecast().observables().ifPresent(row::observables);
    return row.build(prediction.forecast().converged(), prediction.note());
  }

  private static List<Row> steps(Study study, StateEvolution evolution, PlacedForecast limit) {
    int wanted = study.trace().orElseThrow();
    List<Observables> steps =
        limit.lambda().isPresent()
            ? evolution.trajectory(
                study.setting(), limit.alpha().orElseThrow(), limit.lambda().getAsDouble(), wanted)
            : List.of();
    String fault =
        steps.size() < wanted
            ? "The iteration blows up after " + steps.size() + " steps."
            : limit.divergence(steps.stream().map(step -> step.overlaps().mse()).toList());
    boolean hasLimit = limit.forecast().converged();
    String note = hasLimit && !fault.isEmpty() ? fault : limit.note();
    List<Row> rows = new ArrayList<>();
    for (int t = 0; t < wanted; t++) {
      RowBuilder row = limit.row().number("iteration", t + 1);
      if (t < steps.size()) {
        row.observables(steps.get(t));
      }
      rows.add(row.build(hasLimit && fault.isEmpty(), note));
    }
    return rows;
  }

  @Override
  public Outline outline() {
    return outline;
  }

  @Override
  public List<String> points() {
    return points;
  }

  @Override
  public void compute(
      List<Integer> indices, BiConsumer<Integer, List<Row>> finished, DoubleConsumer progress) {
    for (int k = 0; k < indices.size(); k++) {
      finished.accept(indices.get(k), solver.apply(indices.get(k)));
      progress.accept((k + 1.0) / indices.size());
    }
  }
}
