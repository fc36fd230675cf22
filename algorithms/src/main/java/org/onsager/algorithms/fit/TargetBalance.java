package org.onsager.algorithms.fit;

import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import org.onsager.core.function.BlockRegularizer;
import org.onsager.core.function.Metric;
import org.onsager.core.function.Regularizer;
import org.onsager.core.linear.Vectors;
import org.onsager.core.plugin.Spec;

/**
 * Puts several targets of least squares on an equal footing, whatever their units and noise. It is
 * found by tuning each target alone, which gives its risk rₖ and its own λₖ.
 *
 * @param gains multiply each target's errors, so that every rₖ becomes their mean. The sum of those
 *     risks is then as it was
 * @param scaled whether the solver sees the targets times their gains, as it must if a penalty on
 *     blocks joins them
 * @param factors for each other penalty, λₖ over that of the target with the largest risk
 * @param adaptive each target's adaptive factor for each column; none unless it has its own
 */
record TargetBalance(
    double[] gains, boolean scaled, Map<Spec, double[]> factors, List<double[]> adaptive) {
  /** Tunes one target, which is multiplied by a number, under a penalty. */
  interface Alone {
    TunedFit tune(int target, double gain, Regularizer penalty);
  }

  static TargetBalance of(
      double[][] responses, List<Regularizer> penalties, Metric metric, Alone alone) {
    int targets = responses.length;
    BiFunction<Regularizer, double[], List<TunedFit>> tuneEach =
        (penalty, gains) ->
            IntStream.range(0, targets).mapToObj(k -> alone.tune(k, gains[k], penalty)).toList();
    double[] ones = Vectors.filled(targets, 1);
    List<TunedFit> first = tuneEach.apply(penalties.get(0), ones);
    double[] risks = first.stream().mapToDouble(fit -> fit.risk().value()).toArray();
    double[] gains = gains(risks, responses, metric == Metric.MAE ? 1 : 2);
    boolean scaled = penalties.stream().anyMatch(BlockRegularizer.class::isInstance);
    int largest =
        IntStream.range(0, targets).reduce((a, b) -> risks[b] > risks[a] ? b : a).orElseThrow();
    Map<Spec, double[]> factors = new HashMap<>();
    for (Regularizer penalty : penalties) {
      if (!(penalty instanceof BlockRegularizer)) {
        List<TunedFit> own =
            scaled || !penalty.equals(penalties.get(0))
                ? tuneEach.apply(penalty, scaled ? gains : ones)
                : first;
        factors.put(
            penalty.spec(),
            Vectors.of(targets, k -> own.get(k).fit().lambda() / own.get(largest).fit().lambda()));
      }
    }
    return new TargetBalance(gains, scaled, factors, List.of());
  }

  /**
   * The risk of a target that is fitted exactly says only where its path ended, so it counts as at
   * least a trace of the target's range, and of its size.
   *
   * @param power that of the errors in a risk
   */
  private static double[] gains(double[] risks, double[][] responses, int power) {
    double[] noises =
        Vectors.of(
            risks.length,
            k -> {
              DoubleSummaryStatistics range = Arrays.stream(responses[k]).summaryStatistics();
              double trace =
                  Math.max(
                      1e-5 * (range.getMax() - range.getMin()),
                      1e-10 * Vectors.largest(responses[k]));
              return Math.max(risks[k], Math.pow(trace, power));
            });
    double shares =
        Vectors.sum(Vectors.of(risks.length, k -> noises[k] > 0 ? risks[k] / noises[k] : 0));
    return Vectors.of(
        risks.length,
        k ->
            noises[k] > 0 && shares > 0
                ? Math.pow(Vectors.sum(risks) / shares / noises[k], 1.0 / power)
                : 1);
  }

  TargetBalance withAdaptive(List<double[]> own) {
    return new TargetBalance(gains, scaled, factors, own);
  }

  /** The whole factor of a target's coefficient on an original column, or on −1, the intercept. */
  double factor(Spec penalty, int target, int column) {
    return factor(penalty, target)
        * (adaptive.isEmpty() || column < 0 ? 1 : adaptive.get(target)[column]);
  }

  /** What a target's λ is multiplied by under this penalty. */
  double factor(Spec penalty, int target) {
    double[] known = factors.get(penalty);
    return known == null ? 1 : known[target];
  }

  /** The size, on a target's own scale, of 1 on the solver's. */
  double unit(int target) {
    return scaled ? 1 / gains[target] : 1;
  }

  /** Links or responses on their own scales, by target, as they are scored. */
  double[][] weighted(double[][] values) {
    return Vectors.table(values.length, k -> Vectors.scaled(gains[k], values[k]));
  }

  /** The responses that the solver sees, which need no offsets. */
  double[][] forSolver(Samples rows) {
    return Vectors.table(
        gains.length,
        k -> Vectors.scaled(1 / unit(k), Vectors.plus(rows.responses()[k], -1, rows.offsets())));
  }

  /** The solver's links on the targets' own scales, with the offsets. */
  double[][] restored(double[][] links, double[] offsets) {
    return Vectors.table(links.length, k -> Vectors.plus(offsets, unit(k), links[k]));
  }
}
