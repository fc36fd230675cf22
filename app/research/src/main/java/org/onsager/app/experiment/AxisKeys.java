package org.onsager.app.experiment;

import java.util.List;
import java.util.Map;
import org.onsager.app.chart.Axis;
import org.onsager.app.sweep.Grid;
import org.onsager.core.InvalidInputException;

/** The keys that describe one axis of a panel. */
record AxisKeys(
    Key<String> quantity,
    Key<String> label,
    Key<Boolean> logarithmic,
    Key<Axis.Limits> range,
    Key<Grid> guides) {
  static AxisKeys of(String name) {
    return new AxisKeys(
        Key.text(name),
        Key.text(name + "-label"),
        Key.choice(name + "-scale", Map.of("linear", false, "log", true)),
        Key.grid(name + "-range").map(AxisKeys::limits),
        Key.grid(name + "-guides"));
  }

  private static Axis.Limits limits(Grid ends) {
    if (ends.size() != 2) {
      throw new InvalidInputException("It must be two numbers, such as [0, 1].");
    }
    return new Axis.Limits(ends.values().get(0), ends.values().get(1));
  }

  List<Key<?>> all() {
    return List.of(quantity, label, logarithmic, range, guides);
  }

  Axis adjust(Axis usual, Settings settings) {
    return new Axis(
        settings.get(label).orElse(usual.label()),
        settings.get(logarithmic).orElse(usual.logarithmic()),
        settings.get(range),
        settings.get(guides).map(Grid::values).orElse(List.of()),
        Map.of());
  }
}
