package org.onsager.core.expansion;

import java.util.List;
import java.util.Map;
import org.onsager.core.plugin.Kind;
import org.onsager.core.plugin.Plugin;
import org.onsager.core.plugin.Range;

/**
 * Turns a number into columns, or into a category. A term calls it as in {@code spline(temp,4)}:
 * the input, and then the provider's parameters, in their order or as {@code key=value}.
 *
 * <p>It sees no missing cell and no label. Products, reference levels and unseen levels are left to
 * the caller.
 */
public interface Expansion extends Plugin {
  /** The extension point, under which a catalogue lists each {@code expansion} by name. */
  Kind<Expansion> KIND = new Kind<>("expansion", Expansion.class);

  /**
   * What is taken from the training rows, such as knots, as named lists of finite numbers. A model
   * file stores them. By default there are none.
   *
   * @param values the input's distinct values, in ascending order and all in the {@link #domain}
   * @param counts how many rows have each, as whole numbers
   * @throws org.onsager.core.InvalidInputException if the values cannot carry this expansion
   */
  default Map<String, List<Double>> learn(double[] values, double[] counts) {
    return Map.of();
  }

  /**
   * The basis for what {@link #learn} returned, in this program or an earlier one.
   *
   * @throws org.onsager.core.InvalidInputException if it cannot have returned that
   */
  Basis basis(Map<String, List<Double>> learned);

  /** The values that it takes; by default every finite number. */
  default Range domain() {
    return Range.open(Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY);
  }

  /** Whether the input must be a column of dates, which come as days since 1970-01-01 in UTC. */
  default boolean needsDates() {
    return false;
  }
}
