package org.onsager.app.model;

import java.util.List;
import java.util.Set;
import org.onsager.core.InvalidInputException;

/** One input column of a file. */
public sealed interface Feature {
  String name();

  /** The names of the matrix columns that it becomes. */
  List<String> names();

  /** A column of numbers, with its weighted mean in the training rows. */
  record Numeric(String name, double mean) implements Feature {
    @Override
    public List<String> names() {
      return List.of(name);
    }
  }

  /**
   * A column of categories, which becomes an indicator per level.
   *
   * @param shares each level's share of the training rows' weight
   * @param reference whether the first level has no indicator
   */
  record Category(String name, List<String> levels, List<Double> shares, boolean reference)
      implements Feature {
    public Category {
      levels = List.copyOf(levels);
      shares = List.copyOf(shares);
      if (levels.isEmpty()
          || shares.size() != levels.size()
          || Set.copyOf(levels).size() != levels.size()) {
        throw new InvalidInputException(
            "The column '" + name + "' needs distinct levels, and a share for each.");
      }
    }

    /** The first level that has an indicator. */
    public int firstEncoded() {
      return reference ? 1 : 0;
    }

    @Override
    public List<String> names() {
      return levels.stream().skip(firstEncoded()).map(level -> name + "=" + level).toList();
    }
  }
}
