package org.onsager.scorer.model;

/**
 * Finds a value between a curve's knots as {@link TermAxis#code} does, but mostly in one step: from
 * a table over equal parts of their range.
 */
final class KnotIndex {
  private static final int PARTS_PER_KNOT = 6;

  private final TermAxis axis;
  private final double[] knots;
  private final double low;
  private final double high;
  private final double scale;

  /** For each part, how many inner knots lie in earlier ones. */
  private final char[] passed;

  KnotIndex(TermAxis axis) {
    boolean indexed =
        axis.shape() == TermAxis.Shape.CURVE && axis.knots().length <= Character.MAX_VALUE;
    this.axis = axis;
    this.knots = indexed ? axis.knots() : new double[1];
    this.low = knots[0];
    this.high = knots[knots.length - 1];
    this.passed = new char[PARTS_PER_KNOT * knots.length];
    this.scale = passed.length / (high - low);
    for (int part = 0, count = 0; part < passed.length; part++) {
      while (count + 2 < knots.length && part(knots[count + 1]) < part) {
        count++;
      }
      passed[part] = (char) count;
    }
  }

  private int part(double value) {
    return Math.min(passed.length - 1, (int) ((value - low) * scale));
  }

  /** Puts the code and the fraction of a row's value at this place. */
  void locate(double[] row, int[] codes, double[] fractions, int place) {
    double value = axis.value(row);
    if (value >= low && value < high) {
      int code = passed[part(value)];
      code += 1 + TermAxis.sign(value, knots[code + 1]);
      if (value < knots[code + 1]) {
        codes[place] = code;
        fractions[place] = (value - knots[code]) / (knots[code + 1] - knots[code]);
        return;
      }
    }
    codes[place] = axis.code(value);
    fractions[place] = axis.fraction(value, codes[place]);
  }
}
