package org.onsager.scorer.model;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.onsager.scorer.row.CalendarField;

/**
 * The cells along one input of an additive term. Where missing values have a cell, it is the last.
 *
 * @param input the name of the file's column
 * @param column its place in the layout
 * @param knots ascending; for steps, the values from which each band but the first starts
 * @param levels those of a category, or of a part of a date
 * @param missing whether the layout's next column marks the missing values
 */
public record TermAxis(
    String input,
    int column,
    Shape shape,
    double[] knots,
    List<String> levels,
    boolean missing,
    Optional<CalendarField> part) {
  /** How a value finds its cell. */
  public enum Shape {
    /** Each level has one. */
    LEVELS,
    /** Straight between the knots, and flat beyond them. */
    CURVE,
    /** Straight through two knots, and beyond them. */
    LINE,
    /** Flat within each band. */
    STEPS;

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /** That of a category's column, which holds the position of a level. */
  public static TermAxis ofLevels(Feature.Category category, int column) {
    return new TermAxis(
        category.name(),
        column,
        Shape.LEVELS,
        new double[0],
        category.levels(),
        false,
        Optional.empty());
  }

  /** That of a part of a date. */
  public static TermAxis ofPart(String input, int column, CalendarField part) {
    return new TermAxis(
        input, column, Shape.LEVELS, new double[0], part.levels(), false, Optional.of(part));
  }

  /** That of a number. */
  public static TermAxis ofNumber(Feature feature, int column, Shape shape, double[] knots) {
    return new TermAxis(
        feature.name(), column, shape, knots, List.of(), feature.marksMissing(), Optional.empty());
  }

  /** The same input with other knots. */
  public TermAxis with(double[] others) {
    return new TermAxis(input, column, shape, others, levels, missing, part);
  }

  /** The input, or a part of it as in {@code weekday(day)}. */
  public String name() {
    return part.map(field -> field.name().toLowerCase(Locale.ROOT) + "(" + input + ")")
        .orElse(input);
  }

  /** The number of cells for values that are present. */
  public int present() {
    return shape == Shape.LEVELS
        ? levels.size()
        : shape == Shape.STEPS ? knots.length + 1 : knots.length;
  }

  public int cells() {
    return present() + (missing ? 1 : 0);
  }

  /** In the table of a term with these axes, the distance between neighbouring cells of one. */
  public static int stride(List<TermAxis> axes, int place) {
    return axes.stream().skip(place + 1L).mapToInt(TermAxis::cells).reduce(1, Math::multiplyExact);
  }

  /** Its value in a row of the layout's columns; NaN if that has a cell of its own as missing. */
  public double value(double[] row) {
    return missing && row[column + 1] == 1 ? Double.NaN : row[column];
  }

  /** A value in this cell: a level's position, a knot, or the start of a band. */
  public double at(int cell) {
    if (cell == present()) {
      return Double.NaN;
    }
    return switch (shape) {
      case LEVELS -> cell;
      case STEPS -> cell == 0 ? Double.NEGATIVE_INFINITY : knots[cell - 1];
      case CURVE, LINE -> knots[cell];
    };
  }

  /** The cell of a value, or the one before it; −1 for a level that is not known. */
  public int code(double value) {
    if (shape == Shape.LEVELS) {
      return part.isPresent()
          ? (Math.abs(value) <= CalendarField.MAX_DAYS ? part.get().of(value) : -1)
          : value >= 0 && value < levels.size() ? (int) value : -1;
    }
    if (Double.isNaN(value)) {
      return present() - 1;
    }
    int passed = 0;
    for (int left = knots.length; left > 0; left >>= 1) {
      int half = (left + 1) >> 1;
      passed += half & ~sign(value, knots[passed + half - 1]);
    }
    return shape == Shape.STEPS ? passed : Math.max(0, Math.min(passed - 1, knots.length - 2));
  }

  /**
   * −1 below the knot, and else 0. A processor would guess half of all comparisons wrong. The zero
   * that is added turns −0 into 0.
   */
  static int sign(double value, double knot) {
    return (int) (Double.doubleToRawLongBits(value + 0.0 - knot) >> 63);
  }

  /** A value's share in the cell after that of its {@link #code}. */
  public double fraction(double value, int code) {
    if (Double.isNaN(value)) {
      return 1;
    }
    if (shape == Shape.LEVELS || shape == Shape.STEPS || knots.length == 1) {
      return 0;
    }
    double share = (value - knots[code]) / (knots[code + 1] - knots[code]);
    return shape == Shape.LINE ? share : share < 0 ? 0 : share > 1 ? 1 : share;
  }
}
