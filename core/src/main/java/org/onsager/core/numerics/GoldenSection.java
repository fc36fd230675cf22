package org.onsager.core.numerics;

import java.util.function.DoubleUnaryOperator;

/** Minimises a function of one variable that falls and then rises, from its values alone. */
public final class GoldenSection {
  private static final double SHARE = (3 - Math.sqrt(5)) / 2;

  private GoldenSection() {}

  /** The best point found in the interval, which each section shrinks by a factor of 0.618. */
  public static double minimize(
      DoubleUnaryOperator function, double from, double to, int sections) {
    double low = from;
    double high = to;
    double best = low + SHARE * (high - low);
    double least = function.applyAsDouble(best);
    for (int section = 0; section < sections; section++) {
      double trial = best + SHARE * ((high - best > best - low ? high : low) - best);
      double value = function.applyAsDouble(trial);
      double worse = trial;
      if (value < least) {
        worse = best;
        best = trial;
        least = value;
      }
      if (worse < best) {
        low = worse;
      } else {
        high = worse;
      }
    }
    return best;
  }
}
