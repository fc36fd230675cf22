package org.onsager.algorithms.pooled;

import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import org.onsager.algorithms.risk.Scorer;
import org.onsager.algorithms.shard.Shard;
import org.onsager.algorithms.shard.Shards;
import org.onsager.core.function.Loss;
import org.onsager.core.function.Metric;
import org.onsager.core.linear.Vectors;
import org.onsager.core.plugin.Context;
import org.onsager.core.plugin.Spec;
import org.onsager.core.validation.Risk;

/**
 * For each fold, the weighted sum of its rows' errors under each of the fits that held it out, and
 * last that of their {@link Scorer#floors}.
 *
 * @param bases by fold, the base coefficients of its fits
 */
public record ScorePass(Spec loss, Metric metric, double[] centres, Map<Integer, double[][]> bases)
    implements Shards.Summary<double[]> {
  @Override
  public Map<Integer, double[]> of(Shard shard, Context context) {
    Scorer scorer = new Scorer(context.create(Loss.KIND, loss), metric);
    double[][] links =
        LossPass.design(shard, centres, context.algebra())
            .timesEach(Objects.requireNonNull(bases.get(shard.fold())), context.algebra());
    double weight = Vectors.sum(shard.weights());
    Function<double[], Risk> score =
        scorer.on(
            shard.labels(),
            shard.weights(),
            Vectors.filled(shard.labels().length, 1),
            Optional.empty());
    double floor =
        Vectors.sum(
            Vectors.product(shard.weights(), scorer.floors(shard.labels(), shard.weights())));
    return Map.of(
        shard.fold(),
        Vectors.of(
            links.length + 1,
            k ->
                k == links.length
                    ? floor
                    : weight * score.apply(Vectors.plus(links[k], 1, shard.offsets())).value()));
  }

  @Override
  public double[] merge(double[] first, double[] second) {
    return LossPass.add(first, second);
  }

  @Override
  public double bytes() {
    return 8.0 * bases.values().stream().mapToInt(fits -> fits.length + 1).sum();
  }
}
