package org.onsager.algorithms.additive;

import java.io.Serializable;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiFunction;
import java.util.function.BinaryOperator;
import org.onsager.algorithms.shard.Shard;
import org.onsager.algorithms.shard.Shards;
import org.onsager.core.plugin.Context;

/** A pass that has a single result. Its functions are sent to the rows, so they hold plain data. */
record ShardPass<R extends Serializable>(
    @Override double bytes, Reading<R> reading, Merging<R> merging) implements Shards.Summary<R> {
  interface Reading<R> extends BiFunction<Shard, Context, R>, Serializable {}

  interface Merging<R> extends BinaryOperator<R>, Serializable {}

  static <R extends Serializable> R over(
      Shards shards, double bytes, Reading<R> reading, Merging<R> merging) {
    return Objects.requireNonNull(
        shards.summarize(new ShardPass<>(bytes, reading, merging)).get(0));
  }

  @Override
  public Map<Integer, R> of(Shard shard, Context context) {
    return Map.of(0, reading.apply(shard, context));
  }

  @Override
  public R merge(R first, R second) {
    return merging.apply(first, second);
  }
}
