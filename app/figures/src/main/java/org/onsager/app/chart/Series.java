package org.onsager.app.chart;

import java.util.List;
import java.util.function.Function;

/**
 * Data drawn in one way.
 *
 * @param name series of one name share a colour and a legend entry throughout a figure. An empty
 *     name has no entry.
 * @param remark a number or two that stand beside the series' right end; or empty
 */
public record Series(String name, Mark mark, List<Datum> data, String remark) {
  public Series {
    data = List.copyOf(data);
  }

  public Series(String name, Mark mark, List<Datum> data) {
    this(name, mark, data, "");
  }

  /** A datum for each item, with no remark. */
  public static <T> Series of(String name, Mark mark, List<T> items, Function<T, Datum> datum) {
    return new Series(name, mark, items.stream().map(datum).toList());
  }
}
