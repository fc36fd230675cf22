package org.onsager.algorithms.scaling;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;
import java.util.function.IntUnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.onsager.core.InvalidColumnException;
import org.onsager.core.InvalidInputException;
import org.onsager.core.Message;
import org.onsager.core.Numbers;
import org.onsager.core.function.BlockRegularizer;
import org.onsager.core.function.BlockRegularizer.Span;
import org.onsager.core.function.Growth;
import org.onsager.core.function.Regularizer;
import org.onsager.core.linear.Vectors;
import org.onsager.core.solver.Penalty;

/**
 * What was said of the original columns, one by one: penalty factors, bounds and groups. Null is
 * the default.
 */
public record ColumnRules(
    double @Nullable [] given,
    double @Nullable [] lower,
    double @Nullable [] upper,
    Map<Span, int[]> groups) {
  public static final ColumnRules NONE = new ColumnRules(null, null, null, Map.of());

  /**
   * An adaptive factor treats a first coefficient below this share of the largest as that share.
   */
  private static final double MIN_SIZE = 1e-8;

  public ColumnRules withFactors(double[] factors) {
    return new ColumnRules(factors, lower, upper, groups);
  }

  public ColumnRules withBounds(double[] least, double[] most) {
    for (int j = 0; j < Math.min(least.length, most.length); j++) {
      if (!(least[j] <= most[j]
          && least[j] < Double.POSITIVE_INFINITY
          && most[j] > Double.NEGATIVE_INFINITY)) {
        throw new InvalidColumnException(
            j,
            "has no coefficient between its lower bound "
                + Numbers.exact(least[j])
                + " and its upper bound "
                + Numbers.exact(most[j])
                + ".");
      }
    }
    return new ColumnRules(given, least, most, groups);
  }

  /** The rules for a target that is multiplied by a positive number. */
  public ColumnRules withBoundsTimes(double gain) {
    return lower == null || upper == null
        ? this
        : withBounds(Vectors.scaled(gain, lower), Vectors.scaled(gain, upper));
  }

  /** With the group numbers for a penalty of each span. */
  public ColumnRules withGroups(Function<Span, int[]> numbers) {
    return new ColumnRules(
        given,
        lower,
        upper,
        Arrays.stream(Span.values())
            .collect(Collectors.toMap(span -> span, span -> numbers.apply(span).clone())));
  }

  public boolean isPlain() {
    return lower == null && groups.isEmpty();
  }

  public double lower(int column) {
    return lower == null ? Double.NEGATIVE_INFINITY : lower[column];
  }

  public double upper(int column) {
    return upper == null ? Double.POSITIVE_INFINITY : upper[column];
  }

  private int group(Span span, int column) {
    int[] numbers = groups.get(span);
    return numbers != null ? numbers[column] : span == Span.GROUPS ? column : 0;
  }

  /** The penalty factors. Every rule must have an entry for each of so many columns. */
  public double[] factors(int width) {
    double[] factors = given == null ? Vectors.filled(width, 1) : given;
    require(factors.length, "penalty factors", width);
    require(lower == null ? width : lower.length, "lower bounds", width);
    require(upper == null ? width : upper.length, "upper bounds", width);
    groups.values().forEach(numbers -> require(numbers.length, "group numbers", width));
    return factors;
  }

  private static void require(int count, String what, int width) {
    if (count != width) {
      throw InvalidInputException.of("There are %s %s for %s columns.", count, what, width);
    }
  }

  /**
   * The same with each factor divided by its column's size, or by the root mean square of its
   * group's.
   */
  public ColumnRules over(double[] sizes, boolean byGroup) {
    double[] factors = factors(sizes.length);
    double least = Vectors.largest(sizes) > 0 ? MIN_SIZE * Vectors.largest(sizes) : 1;
    IntUnaryOperator unit = j -> byGroup ? group(Span.GROUPS, j) : j;
    Map<Integer, Double> squares =
        IntStream.range(0, sizes.length)
            .boxed()
            .collect(
                Collectors.groupingBy(
                    unit::applyAsInt, Collectors.averagingDouble(j -> sizes[j] * sizes[j])));
    return withFactors(
        Vectors.of(
            sizes.length,
            j ->
                factors[j]
                    / Math.max(least, Math.sqrt(squares.getOrDefault(unit.applyAsInt(j), 0.0)))));
  }

  /** The penalty on a solver's coefficients, which go through its columns once for each output. */
  public Penalty penalty(Regularizer shape, Standardization standardization, int outputs) {
    double[] factors = factors(standardization.width());
    int size = standardization.size();
    int[] columns =
        IntStream.range(0, outputs * size).map(c -> standardization.original(c % size)).toArray();
    Penalty penalty =
        new Penalty(
            shape, Vectors.of(columns.length, c -> columns[c] < 0 ? 0 : factors[columns[c]]));
    if (lower != null) {
      penalty =
          penalty.withBounds(
              Vectors.of(
                  columns.length,
                  c ->
                      columns[c] < 0
                          ? Double.NEGATIVE_INFINITY
                          : lower(columns[c])
                              * standardization.scale(c % size)
                              / standardization.unit(c / size)),
              Vectors.of(
                  columns.length,
                  c ->
                      columns[c] < 0
                          ? Double.POSITIVE_INFINITY
                          : upper(columns[c])
                              * standardization.scale(c % size)
                              / standardization.unit(c / size)));
    }
    if (!(shape instanceof BlockRegularizer blocks)) {
      return penalty;
    }
    Span span = blocks.span();
    requireUniformGroups(blocks, columns, factors);
    int[] numbers = Arrays.stream(columns).map(j -> j < 0 ? -1 : group(span, j)).toArray();
    if (span == Span.SEQUENCE) {
      Arrays.setAll(numbers, c -> numbers[c] < 0 ? -1 : numbers[c] * outputs + c / size);
    }
    Penalty grouped = penalty.withGroups(numbers);
    // Under a penalty on differences, a column by itself is as free as the intercept.
    return shape.growth(1) == Growth.NONE && shape.growth(-1) == Growth.NONE
        ? grouped.times(c -> grouped.blockOf(c) < 0 ? 0 : 1)
        : grouped;
  }

  /** Refuses a penalty that needs groups, if no two of the penalised coefficients share one. */
  public void requireGroups(Regularizer shape, int width, int outputs) {
    if (outputs > 1 || !(shape instanceof BlockRegularizer blocks) || blocks.suitsSingleColumns()) {
      return;
    }
    int[] penalized = Vectors.support(factors(width));
    if (penalized.length > 1
        && Arrays.stream(penalized).map(j -> group(blocks.span(), j)).distinct().count()
            == penalized.length) {
      throw new InvalidInputException(
          Message.format(
                  "The penalty '%s' acts on groups of columns, and there is no group.",
                  shape.spec())
              .mend("Name the columns of each with %s.", Message.Setting.of("group", "group")));
    }
  }

  /** There is an original column, or −1, for each of a solver's coefficients. */
  private void requireUniformGroups(BlockRegularizer shape, int[] columns, double[] factors) {
    Map<Integer, Integer> firsts = new HashMap<>();
    for (int column : columns) {
      Integer first =
          column < 0 || factors[column] == 0
              ? null
              : firsts.putIfAbsent(group(shape.span(), column), column);
      for (int j : first == null ? new int[0] : new int[] {first, column}) {
        if (Double.isFinite(lower(j)) || Double.isFinite(upper(j))) {
          throw new InvalidColumnException(
              j,
              "is in a group, which the penalty '"
                  + shape.spec()
                  + "' moves as a whole, and so takes no bounds. Leave them out for it, or use"
                  + " another penalty.");
        }
      }
      if (first != null && factors[first] != factors[column]) {
        throw new InvalidColumnException(
            column,
            "has another penalty factor than the rest of its group under the penalty '"
                + shape.spec()
                + "'. Give them all the same.");
      }
    }
  }
}
