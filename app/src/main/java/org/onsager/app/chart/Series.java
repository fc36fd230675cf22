package org.onsager.app.chart;

import java.util.List;

/**
 * Data drawn in one way.
 *
 * @param name series of one name share a colour and a legend entry throughout a figure. An empty
 *     name has no entry.
 */
public record Series(String name, Mark mark, List<Datum> data) {
  public Series {
    data = List.copyOf(data);
  }
}
