package org.onsager.algorithms.multiplier;

import java.util.Arrays;
import java.util.Comparator;
import java.util.stream.IntStream;
import org.onsager.core.linear.LinearAlgebra;
import org.onsager.core.linear.Vectors;
import org.onsager.core.solver.Problem;

/**
 * The columns that the rounds work on. With a sparsifying penalty on many columns, most stay at
 * zero, and leaving them out shrinks every Newton system.
 */
final class WorkingSet {
  private static final int MIN_GROWTH = 32;

  private final Problem whole;
  private final boolean selective;
  private int[] columns;
  private Problem problem;

  WorkingSet(Problem whole) {
    this.whole = whole;
    this.selective =
        whole.columns() > Math.max(4 * MIN_GROWTH, Math.min(16 * MIN_GROWTH, whole.rows()))
            && whole.penalty().regularizer().derivatives().isEmpty();
    this.columns = IntStream.range(0, whole.columns()).toArray();
    this.problem = whole;
  }

  boolean isSelective() {
    return selective;
  }

  int[] columns() {
    return columns;
  }

  /** The problem on these columns alone. */
  Problem problem() {
    return problem;
  }

  /** Keeps only the columns in use, and at least one. */
  void reset(double[] coefficients, LinearAlgebra algebra) {
    choose(
        Vectors.where(
            coefficients.length,
            j -> j == 0 || coefficients[j] != 0 || whole.penalty().factor(j) == 0),
        algebra);
  }

  /** Adds the worst of the columns that violate optimality. */
  void grow(double[] violations, LinearAlgebra algebra) {
    int[] newcomers =
        IntStream.range(0, violations.length)
            .filter(j -> violations[j] > 0 && Arrays.binarySearch(columns, j) < 0)
            .boxed()
            .sorted(Comparator.comparingDouble(j -> -violations[j]))
            .limit(Math.max(MIN_GROWTH, columns.length))
            .mapToInt(j -> j)
            .toArray();
    if (newcomers.length > 0) {
      choose(
          IntStream.concat(Arrays.stream(columns), Arrays.stream(newcomers)).sorted().toArray(),
          algebra);
    }
  }

  private void choose(int[] chosen, LinearAlgebra algebra) {
    columns = chosen;
    problem = whole.selectColumns(chosen, algebra);
  }

  /** Values on these columns, with zeros for the rest. */
  double[] spread(double[] values) {
    return Vectors.spread(values, columns, whole.columns());
  }
}
