package org.onsager.app.experiment;

import java.util.List;
import org.onsager.app.curve.Curve;
import org.onsager.core.InvalidInputException;

/** What a series of an experiment can be. The key {@code kind} chooses among these by name. */
interface SeriesKind {
  /** The keys that such a series takes, from its own table, its panel or the top level. */
  List<Key<?>> keys();

  /**
   * The curves that are drawn in the series' colour: one or more.
   *
   * @throws InvalidInputException if the settings are incomplete or contradict each other
   */
  List<Curve> curves(Settings settings);
}
