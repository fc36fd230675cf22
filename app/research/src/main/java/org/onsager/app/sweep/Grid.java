package org.onsager.app.sweep;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.onsager.core.InvalidInputException;
import org.onsager.core.Numbers;
import org.onsager.theory.ReplicaEquations;

/**
 * The values that a parameter takes in a sweep. Written, a grid is {@code 0.5}, a range with both
 * ends such as {@code 0.1..3/30} (30 values) or {@code 1e-3..1/30log}, or several of these
 * separated by commas.
 *
 * @param logarithmic whether the values are best shown on a logarithmic axis
 */
public record Grid(List<Double> values, boolean logarithmic) {
  /** The most values in a grid, and the most rows in a sweep. */
  public static final int LIMIT = 100_000;

  private static final Pattern RANGE =
      Pattern.compile("([^/]*[^/.])\\.\\.([^/.][^/]*)/\\s*(\\d+)\\s*(log)?");

  /** Inner values are rounded, so that 0.1..3/30 holds the same 0.3 that a user would type. */
  private static final MathContext DIGITS = new MathContext(14);

  /** Copies the values, and refuses none, too many, or one that is not finite. */
  public Grid {
    requireWithinLimit(values.size());
    values = List.copyOf(values);
    if (values.isEmpty() || !values.stream().allMatch(Double::isFinite)) {
      throw new InvalidInputException("A grid needs one value or more, all finite.");
    }
  }

  /** These values in this order, for a linear axis. */
  public static Grid of(double... values) {
    return new Grid(Arrays.stream(values).boxed().toList(), false);
  }

  /** So many evenly spaced values, both ends included. */
  public static Grid linear(double first, double last, int count) {
    return range(first, last, count, false);
  }

  /** So many values in geometric progression, both ends included. */
  public static Grid log(double first, double last, int count) {
    return range(first, last, count, true);
  }

  /** Reads the written form. */
  public static Grid parse(String text) {
    return parse(text, false);
  }

  /**
   * Reads a grid of the theory's λ, in which {@code 0+} may stand for the limit of a vanishing
   * penalty. It is held as the least positive double.
   */
  public static Grid parseLambdas(String text) {
    return parse(text, true);
  }

  private static Grid parse(String text, boolean takesLimit) {
    List<Double> values = new ArrayList<>();
    boolean logarithmic = false;
    for (String part : text.split(",", -1)) {
      Grid grid =
          takesLimit && part.strip().equals("0+")
              ? of(ReplicaEquations.VANISHING)
              : parsePart(part.strip(), text);
      values.addAll(grid.values);
      logarithmic |= grid.logarithmic;
      requireWithinLimit(values.size());
    }
    return new Grid(values, logarithmic);
  }

  /** The number of values. */
  public int size() {
    return values.size();
  }

  private static Grid parsePart(String part, String whole) {
    Matcher range = RANGE.matcher(part);
    if (!range.matches()) {
      return of(number(part, whole));
    }
    double count = Double.parseDouble(range.group(3));
    requireWithinLimit(count);
    return range(
        number(range.group(1), whole),
        number(range.group(2), whole),
        (int) count,
        range.group(4) != null);
  }

  private static double number(String text, String whole) {
    return Numbers.parse(text.strip())
        .orElseThrow(
            () ->
                InvalidInputException.of(
                    "'%s' is not a grid, such as 0.5 or 0.5,1,2 or 0.1..3/30 (30 values) or"
                        + " 1e-3..1/30log.",
                    whole));
  }

  private static Grid range(double first, double last, int count, boolean logarithmic) {
    requireWithinLimit(count);
    if (count < 2 || first == last || !Double.isFinite(last - first)) {
      throw new InvalidInputException(
          "A range needs two different, finite ends and 2 values or more, as in 0.1..3/30.");
    }
    if (logarithmic && Math.min(first, last) <= 0) {
      throw new InvalidInputException("Both ends of a logarithmic range must be above 0.");
    }
    List<Double> values = new ArrayList<>(List.of(first));
    for (int i = 1; i < count - 1; i++) {
      double share = (double) i / (count - 1);
      double value =
          logarithmic
              ? Math.pow(10, (1 - share) * Math.log10(first) + share * Math.log10(last))
              : (1 - share) * first + share * last;
      values.add(BigDecimal.valueOf(value).round(DIGITS).doubleValue());
    }
    values.add(last);
    return new Grid(values, logarithmic);
  }

  /** Refuses a number of points, as of several grids together, above {@link #LIMIT}. */
  public static void requireWithinLimit(double count) {
    if (count > LIMIT) {
      throw InvalidInputException.of(
          "%s points are more than the limit of %s. Use a coarser grid.",
          Numbers.rounded(count, 15), LIMIT);
    }
  }
}
