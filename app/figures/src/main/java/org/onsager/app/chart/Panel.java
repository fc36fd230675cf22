package org.onsager.app.chart;

import java.util.List;
import java.util.Optional;

/**
 * Series on one pair of axes.
 *
 * @param right a second upright axis, for the series that are named as it is
 */
public record Panel(
    String title, Axis x, Axis y, List<Series> series, Optional<Axis> right, Patches patches) {
  public Panel {
    series = List.copyOf(series);
  }

  public Panel(String title, Axis x, Axis y, List<Series> series) {
    this(title, x, y, series, Optional.empty());
  }

  public Panel(String title, Axis x, Axis y, List<Series> series, Optional<Axis> right) {
    this(title, x, y, series, right, Patches.NONE);
  }

  /** The same with these rectangles, for which both axes need limits. */
  public Panel over(Patches behind) {
    return new Panel(title, x, y, series, right, behind);
  }

  Panel titled(String other) {
    return new Panel(other, x, y, series, right, patches);
  }

  boolean shows(Datum datum) {
    return x.shows(datum.x()) && y.shows(datum.y());
  }

  boolean isOnTheRight(Series one) {
    return right.filter(axis -> axis.label().equals(one.name())).isPresent();
  }
}
