package org.onsager.core.expansion;

import java.util.List;
import java.util.function.DoubleFunction;
import java.util.function.DoubleToIntFunction;
import java.util.function.DoubleUnaryOperator;

/** What an {@link Expansion} makes of a value. Its functions may be called from several threads. */
public sealed interface Basis {
  /**
   * Columns of numbers, none of which is constant.
   *
   * @param width how many there are
   * @param extendsInput whether the input itself completes the basis, as x does for x² and x³. It
   *     is not among these columns: the caller adds it wherever the model lacks it
   * @param values gives a new array of that width
   */
  record Columns(int width, boolean extendsInput, DoubleFunction<double[]> values)
      implements Basis {
    /** One column, which another expansion can take as its input. */
    public static Columns of(DoubleUnaryOperator function) {
      return new Columns(1, false, x -> new double[] {function.applyAsDouble(x)});
    }
  }

  /**
   * A category. A model has the levels that occur in its training rows.
   *
   * @param levels all that can occur, in order, distinct and not empty
   * @param position gives a value's place among them
   */
  record Category(List<String> levels, DoubleToIntFunction position) implements Basis {
    /** Copies the levels. */
    public Category {
      levels = List.copyOf(levels);
    }
  }
}
