package org.onsager.app.data;

import java.io.InputStream;
import java.io.Serializable;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.onsager.algorithms.fit.Fit;
import org.onsager.algorithms.fit.TunedFit;
import org.onsager.algorithms.shard.Shards;
import org.onsager.core.function.Loss;
import org.onsager.core.plugin.Context;

/**
 * A table whose rows stay where they are, as on a cluster. It serves one fit, which reads it
 * through {@link Shards}.
 */
public sealed interface DistributedTable {

  /** Hears the chosen fit, and the path that it is from, on the solver's scale. */
  default void fitted(Fit fit, Optional<TunedFit> tuning) {}

  /** One whose inputs are a vector of finite numbers, and whose classes are 0 and 1. */
  non-sealed interface Encoded extends DistributedTable {
    /** The names of the vector's entries. */
    List<String> columns();

    /** The rows as a fit needs them. */
    Shards shards(Query query);
  }

  /** One whose cells are as they were written. It only carries each scan to its parts. */
  non-sealed interface Raw extends DistributedTable {
    /** What messages call it. */
    String name();

    /** Lends the names and at least the first 200 rows, if there are so many, on this machine. */
    <T> T sample(Function<Part, T> reader);

    /** Makes one pass, and merges the parts' results in their order. Empty if there is no part. */
    <R extends Serializable> Optional<R> summarize(Summary<R> summary);

    /** Makes one pass, and counts the different values of each key where they are. */
    Map<Integer, Long> countDistinct(Scan<Iterator<Map.Entry<Integer, String>>> values);

    /** The rows that this scan gives, as a fit needs them. */
    Shards shards(Query query, Scan<Iterator<Row>> rows);
  }

  /** Some rows of a raw table, which can be read once. */
  sealed interface Part {
    /** What messages call it. They count its rows from 1. */
    String name();
  }

  /** Whole lines of a delimited file, which has its header where it starts. */
  record Lines(String name, InputStream bytes, boolean startsFile) implements Part {}

  /** The names and then each row's cells, as a {@link DataReader} gives them. */
  record Records(String name, Iterator<List<?>> rows) implements Part {}

  /** Plain data that says how to read a part, and so can be sent to where it is. */
  interface Scan<T> extends Serializable {
    /** Reads one part. */
    T read(Part part, Context context);
  }

  /** A scan whose results are small, however many rows they are of. */
  interface Summary<R extends Serializable> extends Scan<R> {
    /** Joins the results of earlier and later rows. The first may be reused. */
    R merge(R first, R second);
  }

  /**
   * An encoded row that has weight.
   *
   * @param columns ascending, one for each of the values
   * @param fold from 0; it counts only if the query has a fold column
   */
  record Row(
      int[] columns, double[] values, double label, double weight, double offset, int fold) {}

  /**
   * What a fit reads.
   *
   * @param folds how many there are at most; 1 if no rows are held out
   * @param foldColumn gives each row's fold; without it rows are dealt by the seed
   * @param onePass whether the fit reads them so seldom that they need no cache
   */
  record Query(
      List<String> inputs,
      String target,
      Optional<String> weights,
      Optional<String> offset,
      Loss loss,
      int folds,
      Optional<String> foldColumn,
      long seed,
      boolean onePass) {}
}
