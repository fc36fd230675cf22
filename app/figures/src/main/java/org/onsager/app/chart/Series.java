package org.onsager.app.chart;

import java.util.List;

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
}
