package org.onsager.app.curve;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.DoubleConsumer;
import org.onsager.app.curve.Curve.Outline;
import org.onsager.app.curve.Curve.Work;
import org.onsager.app.simulation.Checkpoints;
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
    if (study.best()) {
      for (int k = 0; k < wanted.size(); k++) {
        int done = k;
        work.finished()
            .accept(
                work.indices().get(k),
                List.of(
                    best(
                        wanted.get(k),
                        share -> work.progress().accept((done + share) / wanted.size()))));
      }
      return;
    }
    simulator.run(
        wanted.stream().map(this::job).toList(),
        (k, trace) ->
            work.finished()
                .accept(work.indices().get(k), rows(study, wanted.get(k).alpha(), trace)),
        work.progress());
  }

  /**
   * The least of some trials' errors would flatter those trials, so they never choose their own
   * stop.
   */
  private Row best(SimulationPoint place, DoubleConsumer progress) {
    double alpha = place.alpha();
    SimulationPoint pilot =
        SimulationPoint.of(place.setting(), alpha, 0, place.size(), place.trials(), ~place.seed());
    return BestIteration.row(
        study,
        alpha,
        () ->
            study.hasCurve()
                ? BestIteration.ofTheory(study, alpha)
                : BestIteration.ofTrials(study, alpha, stages -> run(pilot, stages, share -> {})),
        stopped -> rows(stopped, alpha, run(place, stopped.stages(), progress)));
  }

  private SimulationResult run(SimulationPoint place, Checkpoints stages, DoubleConsumer progress) {
    List<SimulationResult> results = new ArrayList<>();
    simulator.run(
        List.of(simulator.filtering(place, stages)), (k, result) -> results.add(result), progress);
    return results.get(0);
  }

  private List<Row> rows(FilterStudy stopped, double alpha, SimulationResult trace) {
    // Before a trial is seen to diverge it already spoils the means, so every row is marked.
    return SimulatedCurve.traced(
        stopped.rows(alpha), trials, trace, predicted(stopped, alpha), trace.traceNote());
  }

  /** Empty for a filter that has no exact curve, or diverges. */
  private static List<Observables> predicted(FilterStudy study, double alpha) {
    try {
      return study.predicted(alpha);
    } catch (InvalidInputException | NoAnswerException e) {
      return List.of();
    }
  }
}
