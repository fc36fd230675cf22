package org.onsager.core.solver;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.onsager.core.InvalidInputException;
import org.onsager.core.function.BlockRegularizer;
import org.onsager.core.function.PiecewiseQuadratic;
import org.onsager.core.function.Regularizer;
import org.onsager.core.linear.Vectors;
import org.onsager.core.plugin.Range;

/**
 * The term Σⱼ cⱼ f(xⱼ). A factor of 0 frees its coefficient altogether, also from a constraint such
 * as x ≥ 0; a strength λ of 0 keeps the constraint.
 *
 * <p>It may also hold each coefficient between bounds, whatever its factor. Under a {@link
 * BlockRegularizer} it may have {@link #blocks}, each of which is one term. A solver meets either
 * only if it lists that {@link Capability}.
 */
public final class Penalty {
  private final Regularizer regularizer;
  private final double[] factors;
  private final double atZero;
  private final @Nullable PiecewiseQuadratic pieces;
  private final @Nullable Box box;
  private final List<int[]> blocks;

  /** Each column's place among the blocks, or −1; empty if there are none. */
  private final int[] blockOf;

  private record Box(double[] lower, double[] upper) {}

  /** Applies f to each column with its own factor cⱼ ≥ 0. The factors are copied. */
  public Penalty(Regularizer regularizer, double[] factors) {
    this(regularizer, factors, null, List.of());
  }

  private Penalty(
      Regularizer regularizer, double[] factors, @Nullable Box box, List<int[]> blocks) {
    for (int j = 0; j < factors.length; j++) {
      if (!Range.NON_NEGATIVE.contains(factors[j])) {
        throw InvalidInputException.of(
            "Penalty factor %s must be zero or more, not %s.", j + 1, factors[j]);
      }
    }
    this.regularizer = regularizer;
    this.factors = factors.clone();
    this.atZero = regularizer.value(0);
    this.pieces = regularizer.pieces().orElse(null);
    this.box = box;
    this.blocks = blocks;
    this.blockOf = new int[blocks.isEmpty() ? 0 : factors.length];
    Arrays.fill(blockOf, -1);
    for (int b = 0; b < blocks.size(); b++) {
      for (int j : blocks.get(b)) {
        if (factors[j] != factors[blocks.get(b)[0]] || isBounded(j)) {
          throw new InvalidInputException(
              "The columns of a group share one penalty factor, and take no bounds.");
        }
        blockOf[j] = b;
      }
    }
  }

  /** The same with each coefficient held between two bounds, which may be infinite. */
  public Penalty withBounds(double[] lower, double[] upper) {
    boolean any =
        IntStream.range(0, size())
            .anyMatch(
                j -> lower[j] > Double.NEGATIVE_INFINITY || upper[j] < Double.POSITIVE_INFINITY);
    return new Penalty(
        regularizer, factors, any ? new Box(lower.clone(), upper.clone()) : null, blocks);
  }

  /**
   * The same with the penalised columns of equal number as one block, if the regulariser takes
   * blocks. A negative number leaves a column by itself.
   */
  public Penalty withGroups(int[] groups) {
    Map<Integer, List<Integer>> members = new LinkedHashMap<>();
    for (int j = 0; j < size() && regularizer instanceof BlockRegularizer; j++) {
      if (groups[j] >= 0 && factors[j] > 0) {
        members.computeIfAbsent(groups[j], group -> new ArrayList<>()).add(j);
      }
    }
    return new Penalty(
        regularizer,
        factors,
        box,
        members.values().stream()
            .filter(block -> block.size() > 1)
            .map(block -> block.stream().mapToInt(j -> j).toArray())
            .toList());
  }

  /** The same with each column's factor multiplied by a number, which is equal within a block. */
  public Penalty times(IntToDoubleFunction multipliers) {
    return new Penalty(
        regularizer,
        Vectors.of(size(), j -> factors[j] * multipliers.applyAsDouble(j)),
        box,
        blocks);
  }

  /** The columns of each block of two or more. Nobody changes them. */
  public List<int[]> blocks() {
    return blocks;
  }

  /** A column's place among the {@link #blocks}, or −1 if it is by itself. */
  public int blockOf(int column) {
    return blockOf.length == 0 ? -1 : blockOf[column];
  }

  /** The least that a coefficient may be; −∞ for no bound. */
  public double lower(int column) {
    return box == null ? Double.NEGATIVE_INFINITY : box.lower()[column];
  }

  /** The most that a coefficient may be; +∞ for no bound. */
  public double upper(int column) {
    return box == null ? Double.POSITIVE_INFINITY : box.upper()[column];
  }

  /** Whether any coefficient has a bound. */
  public boolean isBounded() {
    return box != null;
  }

  private boolean isBounded(int column) {
    return lower(column) > Double.NEGATIVE_INFINITY || upper(column) < Double.POSITIVE_INFINITY;
  }

  /** Whether a coefficient of this value rests on one of its bounds. */
  public boolean isAtBound(int column, double coefficient) {
    return coefficient == lower(column) || coefficient == upper(column);
  }

  /** The nearest value within a coefficient's bounds. */
  public double clip(int column, double value) {
    return box == null ? value : Math.max(lower(column), Math.min(upper(column), value));
  }

  /** Whether the regulariser and the factors say all there is: no bounds and no blocks. */
  public boolean isPlain() {
    return box == null && blocks.isEmpty();
  }

  /** Whether it is differentiable everywhere, by its regulariser's derivatives. */
  public boolean isSmooth() {
    return isPlain() && regularizer.derivatives().isPresent();
  }

  /** The function f that all columns share. */
  public Regularizer regularizer() {
    return regularizer;
  }

  /** The number of columns, free ones included. */
  public int size() {
    return factors.length;
  }

  /** The factor cⱼ, which is 0 for a free column. */
  public double factor(int column) {
    return factors[column];
  }

  /** The penalty on some of the columns, which should take each block whole or not at all. */
  public Penalty select(int[] columns) {
    Penalty part =
        new Penalty(
            regularizer,
            Vectors.select(factors, columns),
            box == null
                ? null
                : new Box(
                    Vectors.select(box.lower(), columns), Vectors.select(box.upper(), columns)),
            List.of());
    return blocks.isEmpty()
        ? part
        : part.withGroups(Arrays.stream(columns).map(this::blockOf).toArray());
  }

  /** The allowed coefficients nearest to zero. */
  public double[] origin() {
    return Vectors.of(size(), j -> prox(j, 0, 0));
  }

  /** Σⱼ cⱼ f(xⱼ), not yet multiplied by λ. */
  public double value(double[] coefficients) {
    double sum = 0;
    for (int j = 0; j < factors.length; j++) {
      if ((coefficients[j] != 0 || atZero != 0 || box != null) && blockOf(j) < 0) {
        sum += value(j, coefficients[j]);
      }
    }
    for (int[] block : blocks) {
      sum += value(block, Vectors.select(coefficients, block));
    }
    return sum;
  }

  /** cF(x) for one of the {@link #blocks}, with these coefficients. */
  public double value(int[] block, double[] coefficients) {
    return factors[block[0]] * blockRegularizer().value(coefficients);
  }

  /** The proximal map of one of the {@link #blocks}; the step includes λ. */
  public double[] prox(int[] block, double[] point, double step) {
    return blockRegularizer().prox(point, step * factors[block[0]]);
  }

  /** The regulariser of the {@link #blocks}, if there are any. */
  public BlockRegularizer blockRegularizer() {
    return (BlockRegularizer) regularizer;
  }

  /**
   * As for one column, the distance of a block from its optimum. The arrays hold the block's
   * entries alone.
   */
  public double violation(
      int[] block, double lambda, double[] coefficients, double[] gradient, double step) {
    return Vectors.norm(
            Vectors.plus(
                coefficients,
                -1,
                prox(block, Vectors.plus(coefficients, -step, gradient), step * lambda)))
        / step;
  }

  /** cⱼf(x) for one column. */
  public double value(int column, double coefficient) {
    if (coefficient < lower(column) || coefficient > upper(column)) {
      return Double.POSITIVE_INFINITY;
    }
    return factors[column] == 0
        ? 0
        : factors[column] * (coefficient == 0 ? atZero : regularizer.value(coefficient));
  }

  /** The proximal map of one column's term; the step includes λ. */
  public double prox(int column, double point, double step) {
    return clip(
        column, factors[column] == 0 ? point : regularizer.prox(point, step * factors[column]));
  }

  /** The proximal map of every column's term and its slope, written to the last two arrays. */
  public void prox(double[] points, double[] steps, double[] results, double[] slopes) {
    regularizer.prox(points, Vectors.product(steps, factors), results, slopes);
    for (int j = 0; j < factors.length; j++) {
      if (factors[j] == 0) {
        results[j] = points[j];
        slopes[j] = 1;
      }
      if (box != null && clip(j, results[j]) != results[j]) {
        results[j] = clip(j, results[j]);
        slopes[j] = 0;
      }
    }
  }

  /**
   * How far −gradient is from being a slope of λcⱼf at the coefficient; 0 at an optimum.
   *
   * @param step a typical change of the coefficient per unit of gradient. It matters only for a
   *     penalty without pieces, whose slopes have to be read off its proximal map.
   */
  public double violation(
      int column, double lambda, double coefficient, double gradient, double step) {
    double strength = lambda * factors[column];
    double least = gradient;
    double most = gradient;
    if (factors[column] > 0) {
      if (pieces == null) {
        return Math.abs(coefficient - prox(column, coefficient - step * gradient, step * lambda))
            / step;
      }
      least += scale(strength, pieces.slopeBefore(coefficient));
      most += scale(strength, pieces.slopeAfter(coefficient));
    }
    if (box != null) {
      if (coefficient < lower(column) || coefficient > upper(column)) {
        return Double.POSITIVE_INFINITY;
      }
      least = coefficient == lower(column) ? Math.min(0, least) : least;
      most = coefficient == upper(column) ? Math.max(0, most) : most;
    }
    return Math.max(0, Math.max(least, -most));
  }

  private static double scale(double strength, double slope) {
    return Double.isInfinite(slope) ? slope : strength * slope;
  }
}
