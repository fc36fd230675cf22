package org.onsager.scorer.model;

import java.util.Collections;
import java.util.List;
import org.onsager.scorer.row.Encoding;

/** One input column of a file. */
public sealed interface Feature {
  /** The level of a missing cell, which no cell can have as its text. */
  String MISSING = "";

  String name();

  /** The names of the matrix columns that it becomes. */
  List<String> names();

  /** Whether a missing cell has an indicator. */
  boolean marksMissing();

  /** The same input with or without columns of its own for its values. Terms can use either. */
  Feature withHidden(boolean hidden);

  /** How a cell becomes entries, if its columns start there. */
  Encoding encoding(int start);

  /**
   * A column of numbers, with its weighted mean in the training rows.
   *
   * @param dates whether its cells are dates, and the numbers days since 1970
   * @param marksMissing whether a second column indicates the missing cells
   * @param hidden whether only terms use its numbers
   */
  record Numeric(String name, double mean, boolean dates, boolean marksMissing, boolean hidden)
      implements Feature {
    public Numeric(String name, double mean, boolean dates, boolean marksMissing) {
      this(name, mean, dates, marksMissing, false);
    }

    public Numeric(String name, double mean) {
      this(name, mean, false, false);
    }

    @Override
    public List<String> names() {
      return (marksMissing ? List.of(name, Encoding.indicator(name, MISSING)) : List.of(name))
          .subList(hidden ? 1 : 0, marksMissing ? 2 : 1);
    }

    @Override
    public Feature withHidden(boolean hidden) {
      return new Numeric(name, mean, dates, marksMissing, hidden);
    }

    @Override
    public Encoding encoding(int start) {
      return new Encoding(start, mean, new double[0], hidden ? 1 : 0, marksMissing);
    }
  }

  /**
   * A column of categories, which becomes an indicator per level.
   *
   * @param shares each level's share of the training rows' weight
   * @param reference whether the first level has no indicator
   * @param hidden whether none has, and only terms use it
   */
  record Category(
      String name, List<String> levels, List<Double> shares, boolean reference, boolean hidden)
      implements Feature {
    public Category(String name, List<String> levels, List<Double> shares, boolean reference) {
      this(name, levels, shares, reference, false);
    }

    public Category {
      levels = List.copyOf(levels);
      shares = List.copyOf(shares);
    }

    /** A column of labels, where nothing stands in for a missing one. */
    public static Category ofLabels(String name, List<String> levels) {
      return new Category(name, levels, Collections.nCopies(levels.size(), Double.NaN), false);
    }

    /** The first level that has an indicator. */
    public int firstEncoded() {
      return hidden ? levels.size() : reference ? 1 : 0;
    }

    /** The name of each level's indicator, whether it has one or not. */
    public List<String> indicators() {
      return levels.stream().map(level -> Encoding.indicator(name, level)).toList();
    }

    @Override
    public Feature withHidden(boolean hidden) {
      return new Category(name, levels, shares, reference, hidden);
    }

    @Override
    public Encoding encoding(int start) {
      double[] byLevel = shares.stream().mapToDouble(share -> share).toArray();
      return new Encoding(start, Double.NaN, byLevel, firstEncoded(), false);
    }

    @Override
    public List<String> names() {
      return indicators().subList(firstEncoded(), levels.size());
    }

    @Override
    public boolean marksMissing() {
      return levels.contains(MISSING);
    }
  }
}
