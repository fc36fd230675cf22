package org.onsager.algorithms.shard;

import java.io.Serializable;
import java.util.Map;
import org.onsager.core.plugin.Context;

/** A table too large for one machine. Every pass sees the same rows, in the same folds. */
public interface Shards {
  /** A Hessian of this order is 128 MB, and every task holds one for each fold. */
  int MAX_COLUMNS = 4000;

  /** The number of feature columns, the same in every shard. */
  int columns();

  /** How many folds there are at most. */
  int folds();

  /**
   * Makes one pass: summarises every shard, none of which is empty, and merges the parts that have
   * the same key.
   */
  <R extends Serializable> Map<Integer, R> summarize(Summary<R> summary);

  /** Plain data that says what to compute, and so can be sent to where the rows are. */
  interface Summary<R extends Serializable> extends Serializable {
    /** One shard's parts, by keys of zero or more. */
    Map<Integer, R> of(Shard shard, Context context);

    /** Joins two parts. The order matters only to rounding, and the first may be reused. */
    R merge(R first, R second);

    /** About how large the parts of all keys are together. */
    double bytes();
  }
}
