package org.onsager.theory.filter;

import java.util.OptionalInt;
import java.util.function.IntPredicate;
import org.onsager.core.filter.IterativeFilter;
import org.onsager.core.filter.Regime;

/** Turns the time τ = 1/λ of a {@link Regime} into the iterations of a filter, at step 1. */
public final class FilterTimes {
  private static final int LONGEST = 1 << 30;
  private static final int LATE = 1 << 14;

  private FilterTimes() {}

  /** The fewest iterations that amount to the time; empty if they are more than 2³⁰. */
  public static OptionalInt iterations(IterativeFilter filter, double time) {
    IntPredicate enough = count -> filter.lambda(count) * time <= 1 + 1e-12;
    int high = 1;
    while (!enough.test(high)) {
      if (high == LONGEST) {
        return OptionalInt.empty();
      }
      high *= 2;
    }
    int low = high / 2;
    while (high - low > 1) {
      int middle = (low + high) >>> 1;
      if (enough.test(middle)) {
        high = middle;
      } else {
        low = middle;
      }
    }
    return OptionalInt.of(high);
  }

  /** The k of τ ~ tᵏ, to two decimals: 1 for gradient descent, and 2 for an accelerated method. */
  public static double power(IterativeFilter filter) {
    return Math.round(100 * Math.log(filter.lambda(LATE) / filter.lambda(2 * LATE)) / Math.log(2))
        / 100.0;
  }
}
