package org.onsager.scorer.model;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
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

  /** Encloses a column's training values. */
  record Range(double low, double high) {
    /** Rounds the ends outwards, to a tenth of their distance at most, so that no row shows. */
    public static Optional<Range> around(double least, double most) {
      if (!(most - least >= Double.MIN_NORMAL && Double.isFinite(2 * (most - least)))) {
        return Optional.empty();
      }
      int scale = 1 - (int) Math.floor(Math.log10(most - least));
      return Optional.of(
          new Range(
              BigDecimal.valueOf(least).setScale(scale, RoundingMode.FLOOR).doubleValue(),
              BigDecimal.valueOf(most).setScale(scale, RoundingMode.CEILING).doubleValue()));
    }

    /** Whether a value lies farther outside than the range is wide, on a plain or a log scale. */
    public boolean isFarFrom(double value) {
      return Math.max(low - value, value - high) > high - low
          || (value > 0 && low > 0 && low / value > high / low);
    }
  }

  /**
   * A column of numbers, with its weighted mean in the training rows.
   *
   * @param dates whether its cells are dates, and the numbers days since 1970
   * @param marksMissing whether a second column indicates the missing cells
   * @param hidden whether only terms use its numbers
   * @param range empty if the model is older, or the column was constant
   */
  record Numeric(
      String name,
      double mean,
      boolean dates,
      boolean marksMissing,
      boolean hidden,
      Optional<Range> range)
      implements Feature {
    public Numeric(String name, double mean) {
      this(name, mean, false, false, false, Optional.empty());
    }

    @Override
    public List<String> names() {
      return (marksMissing ? List.of(name, Encoding.indicator(name, MISSING)) : List.of(name))
          .subList(hidden ? 1 : 0, marksMissing ? 2 : 1);
    }

    @Override
    public Feature withHidden(boolean hidden) {
      return new Numeric(name, mean, dates, marksMissing, hidden, range);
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
   * @param coded whether it is one column instead, of the level's position or −1, as an additive
   *     model takes it
   */
  record Category(
      String name,
      List<String> levels,
      List<Double> shares,
      boolean reference,
      boolean hidden,
      boolean coded)
      implements Feature {
    public Category(String name, List<String> levels, List<Double> shares, boolean reference) {
      this(name, levels, shares, reference, false, false);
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
      return new Category(name, levels, shares, reference, hidden, coded);
    }

    @Override
    public Encoding encoding(int start) {
      double[] byLevel = shares.stream().mapToDouble(share -> share).toArray();
      return coded
          ? new Encoding(start, -1, new double[0], 0, false)
          : new Encoding(start, Double.NaN, byLevel, firstEncoded(), false);
    }

    @Override
    public List<String> names() {
      return coded ? List.of(name) : indicators().subList(firstEncoded(), levels.size());
    }

    @Override
    public boolean marksMissing() {
      return levels.contains(MISSING);
    }
  }
}
