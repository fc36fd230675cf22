package org.onsager.app.curve;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.onsager.app.chart.Mark;
import org.onsager.app.curve.Curve.Input;
import org.onsager.app.curve.Curve.Outline;
import org.onsager.app.simulation.Checkpoints;
import org.onsager.app.simulation.Estimate;
import org.onsager.app.simulation.RiskTrial;
import org.onsager.app.sweep.Row;
import org.onsager.core.Numbers;
import org.onsager.core.linear.Vectors;

/**
 * A filter's mean excess risk on a finite space, stage by stage.
 *
 * @param supremumStep whether the step is 1/max K(xⱼ, xⱼ), and not 0.9/λ_max
 */
public record RiskCurve(SpaceStudy study, Checkpoints stages, boolean supremumStep) {

  public RiskCurve {
    study.requireRoomFor(stages.size());
  }

  public Curve curve() {
    return new Curve(outline(), points(), study.solver(this::trial, this::rows));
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

  private Outline outline() {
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

  List<String> points() {
    return study.names(fixed() + " " + Study.name(stages));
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

  /** Why these results are no answer; empty if they are one. */
  static String failure(List<double[][]> results) {
    return results.stream().anyMatch(result -> !Double.isFinite(Vectors.sum(result[0])))
        ? "The filter diverges: its risk overflows."
        : "";
  }

  private List<Row> rows(int index, List<double[][]> results) {
    int best = best(results);
    double least = SpaceStudy.mean(results, 0, best).mean();
    String failure = failure(results);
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
              .convergedUnless(failure));
    }
    return rows;
  }
}
