package org.onsager.testkit;

import java.util.Arrays;
import org.onsager.core.linear.Vectors;
import org.onsager.core.plugin.Context;
import org.onsager.core.plugin.Kind;
import org.onsager.core.plugin.Plugin;

/** Expectations that fail with an {@link AssertionError}. NaN meets none of them. */
final class Expect {
  /** The relative error that rounding may leave in a plugin's answer. */
  static final double ROUNDING = 1e-13;

  private Expect() {}

  /** Each {} in the complaint stands for the next value. */
  static void that(boolean holds, String complaint, Object... values) {
    if (!holds) {
      String[] parts = complaint.split("\\{}", -1);
      StringBuilder message = new StringBuilder(parts[0]);
      for (int k = 1; k < parts.length; k++) {
        message.append(values[k - 1]).append(parts[k]);
      }
      throw new AssertionError(message.toString());
    }
  }

  /** For two routes to one number, which may round differently. */
  static void same(String what, double actual, double expected) {
    that(
        actual == expected
            || (Double.isFinite(expected)
                && Math.abs(actual - expected) <= 1e-11 * (1 + Math.abs(expected))),
        "{} is {}, not {}",
        what,
        actual,
        expected);
  }

  /** The same for vectors, whose entries are rounded on the scale of the largest. */
  static void same(String what, double[] actual, double[] expected) {
    that(
        actual.length == expected.length
            && Vectors.norm(Vectors.plus(actual, -1, expected))
                <= 1e-10 * (1 + Vectors.norm(expected)),
        "{} is {}, not {}",
        what,
        Arrays.toString(actual),
        Arrays.toString(expected));
  }

  /** The value lies between the least and the greatest of the bounds, give or take the slack. */
  static boolean among(double value, double slack, double... bounds) {
    var range = Arrays.stream(bounds).summaryStatistics();
    return value >= range.getMin() - slack && value <= range.getMax() + slack;
  }

  /** The plugin that the written specification gives, which must have the same specification. */
  static <T extends Plugin> T rebuilt(Kind<T> kind, T plugin, Context context) {
    T copy = context.create(kind, plugin.spec().toString());
    that(copy.spec().equals(plugin.spec()), "the rebuilt plugin calls itself '{}'", copy.spec());
    return copy;
  }
}
