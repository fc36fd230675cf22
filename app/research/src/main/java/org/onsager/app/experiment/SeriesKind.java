package org.onsager.app.experiment;

import java.util.List;
import java.util.function.Function;
import org.onsager.app.curve.Curve;

/**
 * What a series of an experiment can be. The key {@code kind} chooses among these by name.
 *
 * @param keys those that such a series takes, from its own table, its panel or the top level
 * @param curves makes the one or more that are drawn in the series' colour, and refuses settings
 *     that are incomplete or contradict each other
 */
record SeriesKind(List<Key<?>> keys, Function<Settings, List<Curve>> curves) {
  /** A kind with one curve. */
  static SeriesKind of(List<Key<?>> keys, Function<Settings, Curve> curve) {
    return new SeriesKind(keys, curve.andThen(List::of));
  }
}
