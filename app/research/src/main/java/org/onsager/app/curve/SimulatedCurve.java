package org.onsager.app.curve;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.DoubleConsumer;
import java.util.stream.Stream;
import org.onsager.app.chart.Mark;
import org.onsager.app.simulation.Estimate;
import org.onsager.app.simulation.Measurement;
import org.onsager.app.simulation.SimulationPoint;
import org.onsager.app.simulation.SimulationResult;
import org.onsager.app.simulation.Simulator;
import org.onsager.app.simulation.Trace;
import org.onsager.app.sweep.Row;
import org.onsager.core.InvalidInputException;
import org.onsager.core.expectation.MaximumMargin;
import org.onsager.core.plugin.Context;
import org.onsager.core.teacher.Observable;
import org.onsager.core.teacher.Observables;
import org.onsager.core.teacher.Setting;
import org.onsager.theory.Forecast;

/** Means over trials, at the optimum or step by step. */
public final class SimulatedCurve implements Curve {
  private static final String METHOD = "simulation";
  private static final String PREDICTED_RATE = "rateTheory";

  private final Study study;
  private final Trials trials;
  private final Simulator simulator;
  private final Context context;
  private final boolean rate;
  private final List<Study.Place> places;
  private final List<String> points;
  private final Outline outline;

  public static Curve of(Request request, Trials trials, Context context) {
    return request.filter == null
        ? new SimulatedCurve(request, trials, context)
        : new SimulatedFilterCurve(request.study(request.filter, context), trials, context);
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
            || study.trace().isPresent()
            || setting.teacher().clusters().isPresent()
            || setting.ensemble().columnVariances().isPresent())) {
      throw new InvalidInputException(
          "'rate' measures GVAMP for a loss and a penalty on a rotationally invariant matrix. It"
              + " cannot go with 'trace', the estimator 'bayes', clusters or correlated columns.");
    }
    this.places = study.places();
    if ((double) places.size() * trials.count() > SimulationPoint.MAX_TRIALS) {
      throw InvalidInputException.of(
          "A sweep has at most %s trials in all. Use fewer points or trials.",
          SimulationPoint.MAX_TRIALS);
    }
    Map<String, String> fixed = study.fixed();
    fixed.put("solver", study.solver().toString());
    fixed.put("size", String.valueOf(trials.size()));
    fixed.put("seed", String.valueOf(trials.seed()));
    this.points =
        study.names(METHOD + " " + fixed + " trials=" + trials.count() + (rate ? " rate" : ""));
    for (Study.Place place : places) {
      // Any positive λ stands in for the best, which takes work to find.
      SimulationPoint point = point(place.alpha(), place.lambda().orElse(1));
      study
          .trace()
          .ifPresentOrElse(
              steps -> simulator.checkTrace(point, steps), () -> simulator.check(point));
    }
    List<String> measured =
        new ArrayList<>(
            setting.teacher().clusters().isPresent() ? Measurement.BOUNDARY : List.of());
    List<String> predicted = new ArrayList<>(study.fields() ? PlacedForecast.FIELDS : List.of());
    if (rate) {
      measured.add(Measurement.RATE);
      predicted.add(PREDICTED_RATE);
    }
    this.outline =
        outline(fixed, study.placeColumns(), measured, predicted, study.inputs(), study.notices());
  }

  /** The columns, with further keys that the trials measure and that the theory gives. */
  static Outline outline(
      Map<String, String> fixed,
      List<String> place,
      List<String> measured,
      List<String> predicted,
      List<Input> inputs,
      List<String> notices) {
    List<String> drawable = new ArrayList<>(place);
    Stream.concat(Arrays.stream(Observable.values()).map(Observable::toString), measured.stream())
        .forEach(key -> drawable.addAll(List.of(key, key + "Se")));
    List<String> columns = new ArrayList<>(drawable);
    columns.addAll(predicted);
    columns.addAll(List.of("converged", "trials", "convergedTrials", "certifiedRate", "rateBound"));
    columns.addAll(Agreement.COLUMNS);
    columns.add("note");
    drawable.add("convergedTrials");
    drawable.addAll(Agreement.COLUMNS);
    return new Outline(METHOD, Mark.POINTS, fixed, columns, drawable, inputs, "mse", notices);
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
    List<Job> jobs = new ArrayList<>();
    for (int index : indices) {
      PlacedForecast prediction = study.predict(places.get(index));
      if (prediction.lambda().isPresent() || study.bayes()) {
        jobs.add(new Job(index, prediction));
      } else {
        String note = "The theory finds no best lambda to simulate. " + prediction.note();
        finished.accept(
            index,
            List.of(row(prediction.row(false), Map.of(), 0, Optional.empty()).build(false, note)));
      }
    }
    List<SimulationPoint> batch =
        jobs.stream()
            .map(Job::prediction)
            .map(
                each ->
                    point(each.alpha().orElseThrow(), each.lambda().orElse(1))
                        .withRateAt(each.forecast().fields().filter(fields -> rate)))
            .toList();
    if (study.trace().isPresent()) {
      simulator.trace(
          batch, study.trace().getAsInt(), new Relay<>(jobs, this::steps, finished, progress));
    } else {
      simulator.simulate(batch, new Relay<>(jobs, this::optimum, finished, progress));
    }
  }

  private record Job(int index, PlacedForecast prediction) {}

  /** Turns the simulator's results into the rows of the jobs that they answer. */
  private record Relay<R>(
      List<Job> jobs,
      BiFunction<PlacedForecast, R, List<Row>> rows,
      BiConsumer<Integer, List<Row>> finished,
      DoubleConsumer progress)
      implements Simulator.Listener<R> {
    @Override
    public void pointFinished(int position, R result) {
      Job job = jobs.get(position);
      finished.accept(job.index(), rows.apply(job.prediction(), result));
    }

    @Override
    public void trialFinished(int done, int total) {
      progress.accept((double) done / total);
    }
  }

  private SimulationPoint point(double alpha, double lambda) {
    // The posterior mean has no λ, and this one only lets the trial be planned.
    return SimulationPoint.of(
            study.setting(), alpha, study.bayes() ? 1 : lambda, trials.size(), trials.count())
        .withSolver(study.solver())
        .withSeed(trials.seed())
        .withBayes(study.bayes());
  }

  private List<Row> optimum(PlacedForecast prediction, SimulationResult result) {
    Forecast forecast = prediction.forecast();
    RowBuilder start =
        prediction
            .row(study.fields())
            .number(PREDICTED_RATE, rate ? forecast.rate() : OptionalDouble.empty());
    String scaled =
        forecast.note().contains(MaximumMargin.REMARK) ? MaximumMargin.REMARK + " " : "";
    return List.of(
        row(start, result.estimates(), result.convergedTrials(), forecast.observables())
            .build(result.converged(), prediction.limitNote() + scaled + result.note()));
  }

  /** The state evolution of the traced solver; empty if it has none here. */
  private List<Observables> evolution(Trace trace) {
    try {
      return study.solver().arguments().isEmpty()
          ? study
              .evolution(context, study.trace().orElseThrow())
              .apply(trace.point().alpha(), trace.point().lambda())
          : List.of();
    } catch (InvalidInputException e) {
      return List.of();
    }
  }

  private List<Row> steps(PlacedForecast prediction, Trace trace) {
    List<Double> errors =
        trace.steps().stream()
            .flatMap(step -> step.find(Observable.MSE).stream())
            .map(Estimate::mean)
            .toList();
    String note = brokenOff(trace).orElseGet(() -> prediction.divergence(errors));
    List<Observables> theory = evolution(trace);
    List<Row> rows = new ArrayList<>();
    for (int t = 0; t < study.trace().orElseThrow(); t++) {
      Trace.Step step =
          t < trace.steps().size() ? trace.steps().get(t) : new Trace.Step(t + 1, 0, Map.of());
      RowBuilder start = prediction.row(study.fields()).number("iteration", step.iteration());
      rows.add(
          row(
                  start,
                  step.estimates(),
                  step.trials(),
                  t < theory.size() ? Optional.of(theory.get(t)) : Optional.empty())
              .build(note.isEmpty(), note));
    }
    return rows;
  }

  static Optional<String> brokenOff(Trace trace) {
    return trace.failures().stream()
        .findFirst()
        .map(
            first ->
                String.format(
                    Locale.ROOT,
                    "%d of %d trials broke off, and each mean is over those still running. Trial"
                        + " %d: %s",
                    trace.failures().size(),
                    trace.point().trials(),
                    first.trial(),
                    first.reason()));
  }

  private RowBuilder row(
      RowBuilder row, Map<String, Estimate> estimates, int counted, Optional<Observables> theory) {
    estimates.forEach(row::estimate);
    return Agreement.add(row, estimates, theory)
        .number("trials", trials.count())
        .number("convergedTrials", counted);
  }
}
