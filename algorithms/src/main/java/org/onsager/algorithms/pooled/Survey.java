package org.onsager.algorithms.pooled;

import java.util.Map;
import org.onsager.algorithms.shard.Shard;
import org.onsager.algorithms.shard.Shards;
import org.onsager.core.linear.Vectors;
import org.onsager.core.plugin.Context;

/**
 * The first pass: the {@link Moments} of each fold.
 *
 * @param leastSquares whether to take all products, with the label less its offset as the response.
 *     Otherwise the response is the label.
 */
public record Survey(int columns, int folds, boolean leastSquares)
    implements Shards.Summary<Moments> {
  @Override
  public Map<Integer, Moments> of(Shard shard, Context context) {
    double[] response =
        leastSquares ? Vectors.plus(shard.labels(), -1, shard.offsets()) : shard.labels();
    return Map.of(shard.fold(), Moments.of(shard, response, leastSquares, context.algebra()));
  }

  @Override
  public Moments merge(Moments first, Moments second) {
    return first.absorb(second);
  }

  @Override
  public double bytes() {
    return 8.0 * folds * (1024 + (columns + 1) * (leastSquares ? 7 + columns / 2.0 : 7));
  }
}
