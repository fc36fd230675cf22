package org.onsager.app.data;

import java.util.List;
import java.util.Optional;
import org.onsager.algorithms.fit.Fit;
import org.onsager.algorithms.fit.TunedFit;
import org.onsager.algorithms.shard.Shards;
import org.onsager.core.function.Loss;

/**
 * A table of numbers whose rows stay where they are, as on a cluster. It serves one fit, which
 * reads it through {@link Shards}.
 */
public interface DistributedTable {
  /** The names of the input columns, given those that play another part and those left out. */
  List<String> inputs(List<String> roles, List<String> ignored);

  /**
   * The values of a column, ascending, if it has exactly two in the rows that have weight; else an
   * empty list.
   */
  List<String> twoValues(String column, Optional<String> weights);

  /** The rows as a fit needs them. */
  Shards shards(Query query);

  /** Hears the chosen fit, and the path that it is from, on the solver's scale. */
  default void fitted(Fit fit, Optional<TunedFit> tuning) {}

  /**
   * What a fit reads.
   *
   * @param classes for a classification loss, the values to code as −1 and +1; else empty
   * @param folds how many there are at most; 1 if no rows are held out
   * @param foldColumn holds each row's fold, from 0; without it rows are dealt by the seed
   */
  record Query(
      List<String> inputs,
      String target,
      List<String> classes,
      Optional<String> weights,
      Optional<String> offset,
      Loss loss,
      int folds,
      Optional<String> foldColumn,
      long seed) {}
}
