package org.onsager.algorithms.joint;

import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.onsager.core.function.Responses;
import org.onsager.core.survival.RiskSets;
import org.onsager.scorer.model.Baseline;
import org.onsager.scorer.model.Feature;
import org.onsager.scorer.model.SurvivalCurve;

/** Estimates the baseline of a survival model. */
public final class BaselineHazard {
  private BaselineHazard() {}

  /** Sums the logarithms of the hazard's jumps, which are given for each row. */
  public static Baseline of(
      String event,
      Optional<String> start,
      Optional<Feature.Category> strata,
      Responses rows,
      double[] logJumps) {
    double[] times = rows.columns()[Responses.TIME];
    List<SortedMap<Double, Double>> jumps =
        Stream.<SortedMap<Double, Double>>generate(TreeMap::new)
            .limit(strata.map(column -> column.levels().size()).orElse(1))
            .toList();
    RiskSets sets = RiskSets.of(rows);
    for (RiskSets.Tie tie : sets.ties()) {
      // A tie has one jump, at the earliest of its times.
      int i = sets.order()[tie.to() - 1];
      if (Double.isFinite(logJumps[i])) {
        jumps.get((int) rows.columns()[Responses.STRATUM][i]).put(times[i] + 0.0, logJumps[i]);
      }
    }
    return new Baseline(
        event, start, strata, jumps.stream().map(BaselineHazard::cumulative).toList());
  }

  private static SurvivalCurve cumulative(SortedMap<Double, Double> jumps) {
    double[] logs = jumps.values().stream().mapToDouble(jump -> jump).toArray();
    for (int k = 1; k < logs.length; k++) {
      logs[k] =
          Math.max(logs[k - 1], logs[k]) + Math.log1p(Math.exp(-Math.abs(logs[k - 1] - logs[k])));
    }
    return new SurvivalCurve(jumps.keySet().stream().mapToDouble(time -> time).toArray(), logs);
  }
}
