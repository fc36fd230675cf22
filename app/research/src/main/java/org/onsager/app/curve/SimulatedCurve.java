package org.onsager.app.curve;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.onsager.app.chart.Mark;
import org.onsager.app.curve.Curve.Input;
import org.onsager.app.curve.Curve.Outline;
import org.onsager.app.curve.Curve.Work;
import org.onsager.app.simulation.Estimate;
import org.onsager.app.simulation.Measurement;
import org.onsager.app.simulation.SimulationPoint;
import org.onsager.app.simulation.SimulationResult;
import org.onsager.app.simulation.SimulationResult.Step;
import org.onsager.app.simulation.Simulator;
import org.onsager.app.sweep.Row;
import org.onsager.core.InvalidInputException;
import org.onsager.core.expectation.MaximumMargin;
import org.onsager.core.filter.SpectralFilter;
import org.onsager.core.plugin.Context;
import org.onsager.core.teacher.Observable;
import org.onsager.core.teacher.Observables;
import org.onsager.core.teacher.Setting;
import org.onsager.theory.Fields;
import org.onsager.theory.Forecast;

/** Means over trials, at the optimum or step by step. */
public final class SimulatedCurve {
  static final String METHOD = "simulation";
  private static final String PREDICTED_RATE = "rateTheory";

  private final Study study;
  private final Trials trials;
  private final Simulator simulator;
  private final Context context;
  private final boolean rate;
  private final List<Study.Place> places;

  public static Curve of(Request request, Trials trials, Context context) {
    return request.has(SpectralFilter.KIND)
        ? new SimulatedFilterCurve(request.filterStudy(context), trials, new Simulator(context))
            .curve()
        : new SimulatedCurve(request, trials, context).curve();
  }

  private SimulatedCurve(Request request, Trials trials, Context context) {
    this.study = request.study(context);
    this.trials = trials;
    this.simulator = new Simulator(context);
    this.context = context;
    this.rate = request.rate;
    Setting setting = study.setting();
    if (rate
        && (study.bayes()
            || setting.teacher().clusters().isPresent()
            || setting.ensemble().columnVariances().isPresent())) {
      throw new InvalidInputException(
          "'rate' measures GVAMP for a loss and a penalty on a rotationally invariant matrix. It"
              + " cannot go with the estimator 'bayes', clusters, correlated columns or random"
              + " features.");
    }
    this.places = study.places();
    if ((double) places.size() * trials.count() > SimulationPoint.MAX_TRIALS) {
      throw InvalidInputException.of(
          "A sweep has at most %s trials in all. Use fewer points or trials.",
          SimulationPoint.MAX_TRIALS);
    }
  }

  private Curve curve() {
    Map<String, String> fixed = study.fixed();
    fixed.put("solver", study.solver().toString());
    trials.describe(fixed);
    List<String> points =
        study.names(METHOD + " " + fixed + " trials=" + trials.count() + (rate ? " rate" : ""));
    for (Study.Place place : places) {
      // Any positive λ stands in for the best, which takes work to find.
      var unused = job(place.alpha(), place.lambda().orElse(1), Optional.empty());
    }
    List<String> measured = new ArrayList<>(study.boundaryColumns());
    List<String> predicted = new ArrayList<>(study.fieldColumns());
    if (rate) {
      measured.add(study.trace().isPresent() ? Measurement.DISTANCE : Measurement.RATE);
      predicted.add(PREDICTED_RATE);
    }
    return new Curve(
        outline(
            study.setting(),
            fixed,
            study.placeColumns(),
            measured,
            predicted,
            study.inputs(),
            study.notices()),
        points,
        this::compute);
  }

  /** The columns, with further keys that the trials measure and that the theory gives. */
  static Outline outline(
      Setting setting,
      Map<String, String> fixed,
      List<String> place,
      List<String> measured,
      List<String> predicted,
      List<Input> inputs,
      List<String> notices) {
    Observable error = Observable.errorOn(setting.ensemble());
    List<String> drawable = new ArrayList<>(place);
    Stream.concat(Arrays.stream(Observable.values()).map(Observable::toString), measured.stream())
        .forEach(key -> drawable.addAll(List.of(key, key + "Se")));
    List<String> columns = new ArrayList<>(drawable);
    columns.addAll(predicted);
    columns.addAll(List.of("converged", "trials", "convergedTrials", "certifiedRate", "rateBound"));
    columns.addAll(Agreement.columns(error));
    columns.add("note");
    drawable.add("convergedTrials");
    drawable.addAll(Agreement.columns(error));
    return new Outline(
        METHOD, Mark.POINTS, fixed, columns, drawable, inputs, error.toString(), notices);
  }

  private record Pending(int index, PlacedForecast prediction) {}

  private void compute(Work work) {
    List<Pending> pending = new ArrayList<>();
    for (int index : work.indices()) {
      PlacedForecast prediction = study.predict(places.get(index));
      if (prediction.lambda().isPresent() || study.bayes()) {
        pending.add(new Pending(index, prediction));
      } else {
        String note = "The theory finds no best lambda to simulate. " + prediction.note();
        RowBuilder row = measured(prediction.row(false), trials, Step.NONE, Optional.empty());
        work.finished().accept(index, List.of(row.build(false, note)));
      }
    }
    simulator.run(
        pending.stream().map(each -> job(each.prediction())).toList(),
        (k, result) -> {
          PlacedForecast prediction = pending.get(k).prediction();
          List<Row> rows =
              study.trace().isPresent() ? steps(prediction, result) : optimum(prediction, result);
          work.finished().accept(pending.get(k).index(), rows);
        },
        work.progress());
  }

  private Simulator.Job job(PlacedForecast at) {
    return job(
        at.alpha().orElseThrow(),
        at.lambda().orElse(1),
        at.forecast().fields().filter(fields -> rate));
  }

  private Simulator.Job job(double alpha, double lambda, Optional<Fields> rateAt) {
    // The posterior mean has no λ, and this one only lets the trial be planned.
    SimulationPoint point =
        new SimulationPoint(
            study.setting(),
            alpha,
            study.bayes() ? 1 : lambda,
            trials.size(),
            trials.count(),
            study.solver(),
            trials.seed(),
            false,
            study.bayes(),
            rateAt);
    if (study.trace().isEmpty()) {
      return simulator.solving(point);
    }
    int iterations = study.trace().getAsInt();
    return rate ? simulator.approaching(point, iterations) : simulator.tracing(point, iterations);
  }

  private RowBuilder start(PlacedForecast prediction) {
    return prediction
        .row(study.fields())
        .number(PREDICTED_RATE, rate ? prediction.forecast().rate() : OptionalDouble.empty());
  }

  private List<Row> optimum(PlacedForecast prediction, SimulationResult result) {
    Forecast forecast = prediction.forecast();
    RowBuilder start = start(prediction);
    String scaled =
        forecast.note().contains(MaximumMargin.REMARK) ? MaximumMargin.REMARK + " " : "";
    return List.of(
        measured(start, trials, result.step(0), forecast.observables())
            .build(result.failures().isEmpty(), prediction.limitNote() + scaled + result.note()));
  }

  /** The state evolution of the traced solver; empty if it has none here. */
  private List<Observables> evolution(PlacedForecast at, int iterations) {
    try {
      return study.solver().arguments().isEmpty()
          ? study
              .evolution(context, iterations)
              .apply(at.alpha().orElseThrow(), at.lambda().orElse(1))
          : List.of();
    } catch (InvalidInputException e) {
      return List.of();
    }
  }

  private List<Row> steps(PlacedForecast prediction, SimulationResult trace) {
    List<Double> errors =
        trace.steps().stream()
            .flatMap(step -> step.find(Observable.MSE).stream())
            .map(Estimate::mean)
            .toList();
    int length = study.trace().orElseThrow();
    return traced(
        IntStream.rangeClosed(1, length)
            .mapToObj(t -> start(prediction).number("iteration", t))
            .toList(),
        trials,
        trace,
        evolution(prediction, length),
        trace.failures().isEmpty() ? prediction.divergence(errors) : trace.traceNote());
  }

  /** Fills a row for each step. The theory may end early, and a note marks every row as failed. */
  static List<Row> traced(
      List<RowBuilder> starts,
      Trials trials,
      SimulationResult trace,
      List<Observables> theory,
      String note) {
    List<Row> rows = new ArrayList<>();
    for (int k = 0; k < starts.size(); k++) {
      Optional<Observables> predicted =
          k < theory.size() ? Optional.of(theory.get(k)) : Optional.empty();
      rows.add(measured(starts.get(k), trials, trace.step(k), predicted).convergedUnless(note));
    }
    return rows;
  }

  private static RowBuilder measured(
      RowBuilder row, Trials trials, Step step, Optional<Observables> theory) {
    step.estimates().forEach(row::estimate);
    theory.ifPresent(each -> Agreement.add(row, step, each));
    return row.number("trials", trials.count()).number("convergedTrials", step.trials());
  }
}
