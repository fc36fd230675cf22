package org.onsager.app.data;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.onsager.algorithms.fit.Fit;
import org.onsager.algorithms.fit.TunedFit;
import org.onsager.algorithms.shard.Shards;
import org.onsager.core.function.Loss;

/**
 * A table whose rows stay where they are, as on a cluster. It serves one fit, which reads it
 * through {@link Shards}.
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

  /** The same, where these inputs become the query's columns, in order. */
  default Shards shards(Query query, List<Input> inputs) {
    return shards(query);
  }

  /**
   * For each input that holds text or was declared a category, its values in the rows that have
   * weight; a missing one is empty. By default the table holds only numbers.
   */
  default Map<String, List<Level>> levels(
      List<String> inputs, List<String> declared, Optional<String> weights) {
    return Map.of();
  }

  /** One value of a category, with the number and the total weight of its rows. */
  record Level(String text, long rows, double weight) {}

  /**
   * An input that becomes so many columns.
   *
   * @param columns for a category, the one that is 1 at each value, from 0, or −1 if none is; empty
   *     for a number
   */
  record Input(String name, int width, Map<String, Integer> columns) {}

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
