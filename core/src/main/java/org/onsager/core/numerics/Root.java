package org.onsager.core.numerics;

import java.util.function.DoubleUnaryOperator;

/** Finds where a function changes sign, by false position with the Illinois rule. */
public final class Root {
  private static final int MAX_STEPS = 200;

  private Root() {}

  /**
   * A point between two at which the values have opposite signs. It ends when the value or the
   * interval is within the tolerance, so both should be on a scale of about 1.
   */
  public static double between(
      DoubleUnaryOperator function,
      double from,
      double atFrom,
      double to,
      double atTo,
      double tolerance) {
    double kept = from;
    double atKept = atFrom;
    double last = to;
    double atLast = atTo;
    for (int step = 0;
        step < MAX_STEPS && Math.abs(atLast) > tolerance && Math.abs(last - kept) > tolerance;
        step++) {
      double share = atLast / (atLast - atKept);
      double next = last + (kept - last) * (share > 0 && share < 1 ? share : 0.5);
      double atNext = function.applyAsDouble(next);
      if (atNext > 0 == atLast > 0) {
        atKept /= 2;
      } else {
        kept = last;
        atKept = atLast;
      }
      last = next;
      atLast = atNext;
    }
    return last;
  }
}
