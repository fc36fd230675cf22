package org.onsager.app.count;

import java.util.List;
import org.onsager.core.InvalidInputException;
import org.onsager.core.Numbers;

/** The limit on a sweep's points, and a grid's values as whole numbers. */
public final class Counts {
  public static final int MOST_POINTS = 100_000;

  private Counts() {}

  /** Refuses a number of rows above {@link #MOST_POINTS}. */
  public static void requireWithinLimit(double count) {
    if (count > MOST_POINTS) {
      throw new InvalidInputException(
          Numbers.rounded(count, 15)
              + " points are more than the limit of "
              + MOST_POINTS
              + ". Use a coarser grid.");
    }
  }

  /**
   * The values as rising whole numbers. The first and last must be whole; the others are rounded,
   * and repeats dropped.
   *
   * @param name of the setting, for a message
   */
  public static List<Double> whole(List<Double> values, String name, int most) {
    for (int k = 0; k < values.size(); k++) {
      double value = values.get(k);
      if (value < 1
          || value > most
          || ((k == 0 || k == values.size() - 1) && value != Math.rint(value))) {
        throw new InvalidInputException(
            "'"
                + name
                + "' must be 1 or more, whole and at most "
                + most
                + ", not "
                + Numbers.exact(value)
                + ".");
      }
    }
    return values.stream().map(Math::rint).distinct().sorted().toList();
  }
}
