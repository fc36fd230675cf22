package org.onsager.app.model;

import java.util.List;
import java.util.Set;
import org.onsager.core.InvalidInputException;

/** One input column of a file. */
public sealed interface Feature {
  /** The level of a missing cell, which no cell can have as its text. */
  String MISSING = "";

  String name();

  /** The names of the matrix columns that it becomes. */
  List<String> names();

  /** Whether a missing cell has an indicator. */
  boolean marksMissing();

  /** The lowest version of the model file that can hold it. */
  int version();

  private static String indicator(String name, String level) {
    return name + "=" + (level.equals(MISSING) ? "(missing)" : level);
  }

  /**
   * A column of numbers, with its weighted mean in the training rows.
   *
   * @param dates whether its cells are dates, and the numbers days since 1970
   * @param marksMissing whether a second column indicates the missing cells
   */
  record Numeric(String name, double mean, boolean dates, boolean marksMissing) implements Feature {
    public Numeric(String name, double mean) {
      this(name, mean, false, false);
    }

    @Override
    public List<String> names() {
      return marksMissing ? List.of(name, indicator(name, MISSING)) : List.of(name);
    }

    @Override
    public int version() {
      return dates || marksMissing ? 2 : 1;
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
      return levels.stream().skip(firstEncoded()).map(level -> indicator(name, level)).toList();
    }

    @Override
    public boolean marksMissing() {
      return levels.contains(MISSING);
    }

    @Override
    public int version() {
      return marksMissing() ? 2 : 1;
    }
  }
}
