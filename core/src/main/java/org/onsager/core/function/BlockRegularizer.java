package org.onsager.core.function;

import java.util.Optional;

/**
 * A convex penalty F(x) on a block of coefficients, such as the levels of a category. It is finite
 * and least at 0. On a block of one it is the {@link Regularizer} that it extends, so it serves
 * wherever a penalty does, and is registered as one.
 */
public interface BlockRegularizer extends Regularizer {
  /** Which coefficients make a block. */
  enum Span {
    /** A category's levels, an expansion's columns, or a named group, across all outputs. */
    GROUPS,
    /**
     * The same for each output apart. If no group is named, the columns of numbers make one more,
     * in their order.
     */
    SEQUENCE,
    /** If no group is named, all penalised coefficients together. */
    ALL
  }

  /** Which coefficients make its blocks. */
  default Span span() {
    return Span.GROUPS;
  }

  /** F(x), without λ or the block's factor. */
  double value(double[] block);

  /** The x that minimises step·F(x) + ‖x − point‖²/2, as a new array. */
  double[] prox(double[] point, double step);

  /**
   * ∇F at a block that is not all zero. Entries that are zero stay there, and are not read. At any
   * other kink, such as a tie, either side's will do.
   */
  double[] gradient(double[] block);

  /** ∇²F at such a block, under the same rule. Nobody changes it, so its rows may be shared. */
  double[][] hessian(double[] block);

  /**
   * Whether F has no kink but where an entry is 0, so that its {@link #hessian} says how a fit
   * responds to the data. Otherwise that is measured on the proximal map, which takes longer.
   */
  default boolean hasKinksOnlyAtZero() {
    return false;
  }

  /**
   * For a penalty that is linear between its kinks: a number for each entry, equal among those that
   * a kink holds at one size. The solver then moves each such cluster as one, and nothing is
   * measured. In return {@link #gradient} must give the mean of all sides at a kink, also at 0. It
   * is empty for every block, as by default, or for none.
   */
  default Optional<int[]> ties(double[] block) {
    return Optional.empty();
  }

  /**
   * Whether it is still the penalty that its name promises when each column is by itself. Unless
   * this is overridden, it is so only if F is the sum of f over a block's entries.
   */
  default boolean suitsSingleColumns() {
    return Probes.isSeparable(this);
  }

  /**
   * False if leaving out one row changes many ties. One Newton step holds them fixed, so its risk
   * then jumps from one λ to the next, and the least is too low. The default tuner takes folds.
   */
  default boolean hasStableTies() {
    return true;
  }

  /** A penalty on differences is constant on a block of one, and yet does not vanish. */
  @Override
  default boolean vanishesAt(double lambda) {
    return Regularizer.super.vanishesAt(lambda) && (lambda == 0 || Probes.isConstant(this));
  }
}
