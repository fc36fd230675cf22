package org.onsager.app.simulation;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Collects one point's outcomes. It sums them in the trials' order, however they arrived. */
final class Batch {
  private static final double BYTES_PER_MEASUREMENT = 400;

  private final SimulationPoint point;
  private final Plan plan;
  private final Map<Integer, Outcome> outcomes = new TreeMap<>();

  Batch(SimulationPoint point, Plan plan) {
    this.point = point;
    this.plan = plan;
  }

  /** The heap that the outcomes will take. */
  double bytes() {
    return BYTES_PER_MEASUREMENT * point.trials() * (1 + plan.tracedIterations());
  }

  void add(int trial, Outcome outcome) {
    outcomes.put(trial, outcome);
  }

  boolean isComplete() {
    return outcomes.size() == point.trials();
  }

  SimulationResult result() {
    return new SimulationResult(
        point,
        Estimate.ofEach(measurements(0)),
        failures(),
        plan.footprint().storage(),
        outcomes.values().stream().map(Outcome::solver).distinct().toList());
  }

  Trace trace() {
    List<Trace.Step> steps = new ArrayList<>();
    for (int step = 0; step < plan.tracedIterations(); step++) {
      List<Measurement> running = measurements(step);
      if (!running.isEmpty()) {
        steps.add(new Trace.Step(step + 1, running.size(), Estimate.ofEach(running)));
      }
    }
    return new Trace(point, plan.solver(), List.copyOf(steps), failures());
  }

  private List<Measurement> measurements(int step) {
    return outcomes.values().stream()
        .map(Outcome::measurements)
        .filter(measurements -> measurements.size() > step)
        .map(measurements -> measurements.get(step))
        .toList();
  }

  private List<SimulationResult.Failure> failures() {
    return outcomes.entrySet().stream()
        .filter(entry -> !entry.getValue().failure().isEmpty())
        .map(entry -> new SimulationResult.Failure(entry.getKey() + 1, entry.getValue().failure()))
        .toList();
  }
}
