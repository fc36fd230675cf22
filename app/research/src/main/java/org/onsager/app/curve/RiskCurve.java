package org.onsager.app.curve;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.DoubleConsumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.onsager.app.chart.Mark;
import org.onsager.app.simulation.Checkpoints;
import org.onsager.app.simulation.Estimate;
import org.onsager.app.simulation.RiskTrial;
import org.onsager.app.sweep.Row;
import org.onsager.core.Numbers;
import org.onsager.core.linear.Vectors;

/** A filter's mean excess risk on a finite space, stage by stage. */
public final class RiskCurve implements Curve {
  static final String DIVERGES = "The filter diverges: its risk overflows.";

  private final SpaceStudy study;
  private final Checkpoints stages;
  private final boolean supremumStep;

  /** The step is 1/max K(xⱼ, xⱼ) if so asked, and otherwise 0.9/λ_max. */
  public RiskCurve(SpaceStudy study, Checkpoints stages, boolean supremumStep) {
    study.requireRoomFor(stages.size());
    this.study = study;
    this.stages = stages;
    this.supremumStep = supremumStep;
  }

  SpaceStudy study() {
    return study;
  }

  Checkpoints stages() {
    return stages;
  }

  Map<String, String> fixed() {
    Map<String, String> fixed = new LinkedHashMap<>(Map.of("filter", stages.filter().toString()));
    if (stages.iterative()) {
      fixed.put("step", supremumStep ? "sup" : "default");
    }
    if (!study.space().hard()) {
      fixed.put("smoothness", Numbers.exact(study.space().smoothness()));
    }
    fixed.put("noise", Numbers.exact(study.space().noise()));
    fixed.putAll(study.fixed());
    return fixed;
  }

  @Override
  public Outline outline() {
    List<String> drawable =
        List.of(
            "samples",
            stages.key(),
            "risk",
            "riskSe",
            "trainError",
            "trainErrorSe",
            "timeOverBest",
            "riskOverBest");
    List<Input> inputs = new ArrayList<>(List.of(Input.of(stages)));
    if (study.size() > 1) {
      inputs.add(study.input());
    }
    return new Outline(
        SpaceStudy.METHOD,
        Mark.LINE,
        fixed(),
        Stream.concat(drawable.stream(), Stream.of("best", "trials", "converged", "note")).toList(),
        drawable,
        inputs,
        "risk",
        List.of());
  }

  @Override
  public List<String> points() {
    return study.names(fixed() + " " + Study.name(stages));
  }

  @Override
  public void compute(
      List<Integer> indices, BiConsumer<Integer, List<Row>> finished, DoubleConsumer progress) {
    run(indices, (index, results) -> finished.accept(index, rows(index, results)), progress);
  }

  void run(
      List<Integer> indices,
      BiConsumer<Integer, List<double[][]>> finished,
      DoubleConsumer progress) {
    study.run(indices, this::trial, finished, progress);
  }

  RiskTrial trial(int index, long seed) {
    return new RiskTrial(study.space(), study.samples(index), stages, supremumStep, seed);
  }

  /** The first stage of least mean risk. */
  static int best(List<double[][]> results) {
    double[] sums =
        results.stream()
            .map(result -> result[0])
            .reduce((a, b) -> Vectors.plus(a, 1, b))
            .orElseThrow();
    return IntStream.range(0, sums.length)
        .boxed()
        .min(Comparator.comparingDouble(k -> sums[k]))
        .orElseThrow();
  }

  static boolean diverges(List<double[][]> results) {
    return results.stream().anyMatch(result -> !Double.isFinite(Vectors.sum(result[0])));
  }

  private List<Row> rows(int index, List<double[][]> results) {
    int best = best(results);
    double least = SpaceStudy.mean(results, 0, best).mean();
    boolean diverges = diverges(results);
    List<Row> rows = new ArrayList<>();
    for (int k = 0; k < stages.size(); k++) {
      Estimate risk = SpaceStudy.mean(results, 0, k);
      double ratio = stages.values().get(k) / stages.values().get(best);
      rows.add(
          study
              .row(index)
              .number(stages.key(), stages.values().get(k))
              .estimate("risk", risk)
              .estimate("trainError", SpaceStudy.mean(results, 1, k))
              .number("timeOverBest", stages.iterative() ? ratio : 1 / ratio)
              .number("riskOverBest", risk.mean() / least)
              .flag("best", k == best)
              .build(!diverges, diverges ? DIVERGES : ""));
    }
    return rows;
  }
}
