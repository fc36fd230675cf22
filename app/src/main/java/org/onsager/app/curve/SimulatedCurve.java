package org.onsager.app.curve;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.DoubleConsumer;
import org.onsager.app.chart.Mark;
import org.onsager.app.simulation.Estimate;
import org.onsager.app.simulation.SimulationPoint;
import org.onsager.app.simulation.SimulationResult;
import org.onsager.app.simulation.Simulator;
import org.onsager.app.simulation.Trace;
import org.onsager.app.sweep.Row;
import org.onsager.core.InvalidInputException;
import org.onsager.core.plugin.Context;
import org.onsager.core.teacher.Observable;
import org.onsager.core.teacher.Setting;
import org.onsager.theory.ReplicaEquations;

/** Means over trials, at the optimum or step by step. */
public final class SimulatedCurve implements Curve {
  private static final String METHOD = "simulation";

  private final Study study;
  private final Trials trials;
  private final Simulator simulator;
  private final ReplicaEquations equations;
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
    this.equations = new ReplicaEquations(study.setting());
    this.places = study.places();
    if ((double) places.size() * trials.count() > SimulationPoint.MAX_TRIALS) {
      throw new InvalidInputException(
          "A sweep has at most "
              + SimulationPoint.MAX_TRIALS
              + " trials in all. Use fewer points or trials.");
    }
    Map<String, String> fixed = Study.describe(study.setting());
    fixed.put("solver", study.solver().toString());
    fixed.put("size", String.valueOf(trials.size()));
    fixed.put("seed", String.valueOf(trials.seed()));
    this.points = study.names(METHOD + " " + fixed + " trials=" + trials.count());
    for (Study.Place place : places) {
      // Any positive λ stands in for the best, which takes work to find.
      SimulationPoint point = point(place.alpha(), place.lambda().orElse(1));
      study
          .trace()
          .ifPresentOrElse(
              steps -> simulator.checkTrace(point, steps), () -> simulator.check(point));
    }
    this.outline = outline(study.setting(), fixed, study.placeColumns(), study.inputs());
  }

  static Outline outline(
      Setting setting, Map<String, String> fixed, List<String> place, List<Input> inputs) {
    List<String> drawable = new ArrayList<>(place);
    for (Observable observable : Observable.values()) {
      drawable.addAll(List.of(observable.toString(), observable + "Se"));
    }
    List<String> columns = new ArrayList<>(drawable);
    columns.addAll(
        List.of("converged", "trials", "convergedTrials", "certifiedRate", "rateBound", "note"));
    drawable.add("convergedTrials");
    return new Outline(
        METHOD, Mark.POINTS, fixed, columns, drawable, inputs, "mse", Study.notices(setting));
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
      PlacedForecast prediction = PlacedForecast.at(places.get(index), equations);
      if (prediction.lambda().isPresent()) {
        jobs.add(new Job(index, prediction));
      } else {
        String note = "The theory finds no best lambda to simulate. " + prediction.note();
        finished.accept(index, List.of(row(prediction.row(), Map.of(), 0).build(false, note)));
      }
    }
    List<SimulationPoint> batch =
        jobs.stream()
            .map(Job::prediction)
            .map(each -> point(each.alpha().orElseThrow(), each.lambda().orElseThrow()))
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
    return SimulationPoint.of(study.setting(), alpha, lambda, trials.size(), trials.count())
        .withSolver(study.solver())
        .withSeed(trials.seed());
  }

  private List<Row> optimum(PlacedForecast prediction, SimulationResult result) {
    return List.of(
        row(prediction.row(), result.estimates(), result.convergedTrials())
            .build(result.converged(), result.note()));
  }

  private List<Row> steps(PlacedForecast prediction, Trace trace) {
    List<Double> errors =
        trace.steps().stream()
            .flatMap(step -> step.find(Observable.MSE).stream())
            .map(Estimate::mean)
            .toList();
    String note = brokenOff(trace).orElseGet(() -> prediction.divergence(errors));
    List<Row> rows = new ArrayList<>();
    for (int t = 0; t < study.trace().orElseThrow(); t++) {
      Trace.Step step =
          t < trace.steps().size() ? trace.steps().get(t) : new Trace.Step(t + 1, 0, Map.of());
      RowBuilder start = prediction.row().number("iteration", step.iteration());
      rows.add(row(start, step.estimates(), step.trials()).build(note.isEmpty(), note));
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

  private RowBuilder row(RowBuilder row, Map<Observable, Estimate> estimates, int counted) {
    estimates.forEach((observable, estimate) -> row.estimate(observable.toString(), estimate));
    return row.number("trials", trials.count()).number("convergedTrials", counted);
  }
}
