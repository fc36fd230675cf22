package org.onsager.app.curve;

import java.util.List;
import java.util.Map;
import org.onsager.app.curve.Curve.Outline;
import org.onsager.app.curve.Curve.Work;
import org.onsager.app.simulation.SimulationPoint;
import org.onsager.app.simulation.SimulationResult;
import org.onsager.app.simulation.Simulator;
import org.onsager.app.sweep.Row;
import org.onsager.core.InvalidInputException;
import org.onsager.core.NoAnswerException;
import org.onsager.core.teacher.Observables;

/** Means over trials along a filter's stages, with a point for each α. */
record SimulatedFilterCurve(FilterStudy study, Trials trials, Simulator simulator) {
  Curve curve() {
    Map<String, String> fixed = study.fixed();
    trials.describe(fixed);
    List<String> points =
        study.names(SimulatedCurve.METHOD + " " + fixed + " trials=" + trials.count());
    List<SimulationPoint> places = study.alpha().values().stream().map(this::point).toList();
    places.forEach(this::job);
    Outline outline =
        SimulatedCurve.outline(
            study.setting(),
            fixed,
            study.placeColumns(),
            List.of(),
            List.of(),
            study.inputs(),
            Caveats.of(study.setting(), false));
    return new Curve(outline, points, work -> compute(work, places));
  }

  private SimulationPoint point(double alpha) {
    return SimulationPoint.of(
        study.setting(), alpha, 0, trials.size(), trials.count(), trials.seed());
  }

  private Simulator.Job job(SimulationPoint place) {
    return simulator.filtering(place, study.stages());
  }

  private void compute(Work work, List<SimulationPoint> places) {
    List<SimulationPoint> wanted = work.indices().stream().map(places::get).toList();
    simulator.run(
        wanted.stream().map(this::job).toList(),
        (k, trace) ->
            work.finished().accept(work.indices().get(k), rows(wanted.get(k).alpha(), trace)),
        work.progress());
  }

  private List<Row> rows(double alpha, SimulationResult trace) {
    // Before a trial is seen to diverge it already spoils the means, so every row is marked.
    return SimulatedCurve.traced(
        study.rows(alpha), trials, trace, predicted(alpha), trace.traceNote());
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
