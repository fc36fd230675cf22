package org.onsager.app.chart;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.onsager.core.InvalidInputException;

/**
 * One direction of a panel. On a logarithmic axis, values that are not positive are gaps.
 *
 * @param limits empty to fit the data
 * @param guides values that are marked by a dashed line across the panel
 * @param labels words at these values in place of the usual ticks
 */
public record Axis(
    String label,
    boolean logarithmic,
    Optional<Limits> limits,
    List<Double> guides,
    Map<Double, String> labels) {

  /** The part of an axis that is shown. */
  public record Limits(double low, double high) {
    public Limits {
      if (!(low < high) || !Double.isFinite(high - low)) {
        throw new InvalidInputException("A range is two finite numbers, the smaller first.");
      }
    }
  }

  public Axis {
    guides = List.copyOf(guides);
    labels = Collections.unmodifiableMap(new TreeMap<>(labels));
    if (logarithmic && limits.isPresent() && limits.get().low() <= 0) {
      throw new InvalidInputException("The range of a logarithmic axis must be above 0.");
    }
  }

  public static Axis of(String label, boolean logarithmic) {
    return new Axis(label, logarithmic, Optional.empty(), List.of(), Map.of());
  }

  /** The same axis, with a dashed line at this value. */
  public Axis guided(double value) {
    return new Axis(label, logarithmic, limits, List.of(value), labels);
  }

  public Axis between(double low, double high) {
    return new Axis(label, logarithmic, Optional.of(new Limits(low, high)), guides, labels);
  }

  public Axis labelled(Map<Double, String> words) {
    return new Axis(label, logarithmic, limits, guides, words);
  }

  boolean shows(double value) {
    return Double.isFinite(value) && (!logarithmic || value > 0);
  }
}
