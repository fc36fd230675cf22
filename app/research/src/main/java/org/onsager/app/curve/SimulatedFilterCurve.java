package org.onsager.app.curve;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.DoubleConsumer;
import org.onsager.app.simulation.SimulationPoint;
import org.onsager.app.simulation.Simulator;
import org.onsager.app.simulation.Trace;
import org.onsager.app.sweep.Row;
import org.onsager.core.InvalidInputException;
import org.onsager.core.NoAnswerException;
import org.onsager.core.plugin.Context;
import org.onsager.core.teacher.Observables;

/** Means over trials along a filter's stages, with a point for each α. */
final class SimulatedFilterCurve implements Curve {
  private static final String METHOD = "simulation";

  private final FilterStudy study;
  private final Simulator simulator;
  private final List<SimulationPoint> places;
  private final List<String> points;
  private final Outline outline;

  SimulatedFilterCurve(FilterStudy study, Trials trials, Context context) {
    this.study = study;
    this.simulator = new Simulator(context);
    Map<String, String> fixed = study.fixed();
    fixed.put("size", String.valueOf(trials.size()));
    fixed.put("seed", String.valueOf(trials.seed()));
    this.points = study.names(METHOD + " " + fixed + " trials=" + trials.count());
    this.places =
        study.alpha().values().stream()
            .map(
                ratio ->
                    SimulationPoint.of(study.setting(), ratio, 0, trials.size(), trials.count())
                        .withSeed(trials.seed()))
            .toList();
    places.forEach(place -> simulator.checkFilter(place, study.stages()));
    this.outline =
        SimulatedCurve.outline(
            fixed,
            study.placeColumns(),
            List.of(),
            List.of(),
            study.inputs(),
            Caveats.of(study.setting(), false));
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
    simulator.filter(
        indices.stream().map(places::get).toList(),
        study.stages(),
        new Simulator.Listener<>() {
          @Override
          public void pointFinished(int position, Trace trace) {
            finished.accept(indices.get(position), rows(trace));
          }

          @Override
          public void trialFinished(int done, int total) {
            progress.accept((double) done / total);
          }
        });
  }

  private List<Row> rows(Trace trace) {
    int trials = trace.point().trials();
    // Before a trial is seen to diverge it already spoils the means, so every row is marked.
    String note = SimulatedCurve.brokenOff(trace).orElse("");
    List<Observables> theory = predicted(trace.point().alpha());
    List<Row> rows = new ArrayList<>();
    for (RowBuilder row : study.rows(trace.point().alpha())) {
      int k = rows.size();
      Trace.Step step =
          k < trace.steps().size() ? trace.steps().get(k) : new Trace.Step(k + 1, 0, Map.of());
      step.estimates().forEach(row::estimate);
      Agreement.add(
          row, step.estimates(), k < theory.size() ? Optional.of(theory.get(k)) : Optional.empty());
      rows.add(
          row.number("trials", trials)
              .number("convergedTrials", step.trials())
              .build(note.isEmpty(), note));
    }
    return rows;
  }

  /** Empty for a filter that adapts to the data, or diverges. */
  private List<Observables> predicted(double alpha) {
    try {
      return study.predicted(alpha);
    } catch (InvalidInputException | NoAnswerException e) {
      return List.of();
    }
  }
}
