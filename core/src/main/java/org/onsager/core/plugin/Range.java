package org.onsager.core.plugin;

import org.onsager.core.InvalidInputException;
import org.onsager.core.Numbers;

/** An interval of finite numbers. NaN lies in none. */
public record Range(double low, boolean includesLow, double high, boolean includesHigh) {
  /** Every finite number above 0. */
  public static final Range POSITIVE = above(0);

  /** Every finite number from 0 up. */
  public static final Range NON_NEGATIVE = atLeast(0);

  /** The interval (low, ∞). */
  public static Range above(double low) {
    return open(low, Double.POSITIVE_INFINITY);
  }

  /** The interval [low, ∞). */
  public static Range atLeast(double low) {
    return new Range(low, true, Double.POSITIVE_INFINITY, false);
  }

  /** The interval (low, high), without its ends. */
  public static Range open(double low, double high) {
    return new Range(low, false, high, false);
  }

  /** The interval [low, high], with both ends. */
  public static Range closed(double low, double high) {
    return new Range(low, true, high, true);
  }

  /** Whether a number lies in the interval. */
  public boolean contains(double value) {
    return (includesLow ? value >= low : value > low)
        && (includesHigh ? value <= high : value < high);
  }

  /** The value, if it lies in the interval. Otherwise it is refused under this name. */
  public double require(String what, double value) {
    if (!contains(value)) {
      throw InvalidInputException.of("%s must be %s, not %s.", what, this, Numbers.exact(value));
    }
    return value;
  }

  @Override
  public String toString() {
    if (high == Double.POSITIVE_INFINITY) {
      return (includesLow ? ">= " : "> ") + Numbers.exact(low);
    }
    return "in "
        + (includesLow ? "[" : "(")
        + Numbers.exact(low)
        + ", "
        + Numbers.exact(high)
        + (includesHigh ? "]" : ")");
  }
}
