package org.onsager.core;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.OptionalDouble;
import org.onsager.scorer.row.CellText;

/** Numbers as text, the same in every locale. */
public final class Numbers {

  private Numbers() {}

  /** Text that parses back to the same double, with no needless zeros: 1, 0.001, 2.5e-8. */
  public static String exact(double value) {
    return Double.isFinite(value) ? text(BigDecimal.valueOf(value)) : Double.toString(value);
  }

  /** The value rounded to so many significant digits, for people to read. */
  public static String rounded(double value, int digits) {
    return Double.isFinite(value)
        ? text(BigDecimal.valueOf(value).round(new MathContext(digits)))
        : Double.toString(value);
  }

  /** Reads a finite decimal number. Java's own extras (NaN, hexadecimal, "1f") are not numbers. */
  public static OptionalDouble parse(String text) {
    double value = CellText.number(text);
    return Double.isFinite(value) ? OptionalDouble.of(value) : OptionalDouble.empty();
  }

  private static String text(BigDecimal value) {
    BigDecimal stripped = value.stripTrailingZeros();
    int exponent = stripped.precision() - stripped.scale() - 1;
    return exponent >= -4 && exponent < 15
        ? stripped.toPlainString()
        : stripped.scaleByPowerOfTen(-exponent).toPlainString() + "e" + exponent;
  }
}
