package org.onsager.app.chart;

import java.util.List;

/** Series on one pair of axes. */
public record Panel(String title, Axis x, Axis y, List<Series> series) {
  public Panel {
    series = List.copyOf(series);
  }

  boolean shows(Datum datum) {
    return x.shows(datum.x()) && y.shows(datum.y());
  }
}
