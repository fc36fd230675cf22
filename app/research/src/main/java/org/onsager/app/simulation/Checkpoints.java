package org.onsager.app.simulation;

import java.io.Serializable;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.onsager.app.sweep.Grid;
import org.onsager.core.InvalidInputException;
import org.onsager.core.Numbers;
import org.onsager.core.filter.IterativeFilter;
import org.onsager.core.filter.SpectralFilter;
import org.onsager.core.plugin.Spec;

/**
 * A filter, and the places along its path at which to look: plain data.
 *
 * @param values numbers of iterations, rising, or else the λ of a direct filter
 */
public record Checkpoints(Spec filter, boolean iterative, List<Double> values, boolean logarithmic)
    implements Serializable {
  public static final int MAX_ITERATIONS = 100_000;

  public Checkpoints {
    values = List.copyOf(values);
  }

  /**
   * Takes the grid that suits the filter, and refuses the other. A grid of iterations has whole
   * ends; the values between are rounded, and repeats dropped.
   */
  public static Checkpoints of(
      SpectralFilter filter, Optional<Grid> iterations, Optional<Grid> lambda) {
    boolean iterative = filter instanceof IterativeFilter;
    if (iterative
        ? iterations.isEmpty() || lambda.isPresent()
        : lambda.isEmpty() || iterations.isPresent()) {
      throw InvalidInputException.of(
          "The filter '%s%s",
          filter.spec(),
          iterative
              ? "' iterates. Give it 'iterations', such as 1..1000/30log, and no 'lambda'."
              : "' does not iterate. Give it 'lambda', such as 1e-3..1/30log, and no"
                  + " 'iterations'.");
    }
    Grid grid =
        iterative
            ? new Grid(
                whole(iterations.orElseThrow().values(), "iterations", MAX_ITERATIONS),
                iterations.orElseThrow().logarithmic())
            : lambda.orElseThrow();
    double least = Collections.min(grid.values());
    if (least <= 0) {
      throw InvalidInputException.of(
          "A filter's 'lambda' must be above 0, not %s.", Numbers.exact(least));
    }
    return new Checkpoints(filter.standaloneSpec(), iterative, grid.values(), grid.logarithmic());
  }

  /** The key of the rows under which the values stand. */
  public String key() {
    return iterative ? "iteration" : "lambda";
  }

  public int size() {
    return values.size();
  }

  /** The largest number of iterations; 0 for a direct filter. */
  public int mostIterations() {
    return iterative ? Collections.max(values).intValue() : 0;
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
        throw InvalidInputException.of(
            "'%s' must be 1 or more, whole and at most %s, not %s.",
            name, most, Numbers.exact(value));
      }
    }
    return values.stream().map(Math::rint).distinct().sorted().toList();
  }
}
