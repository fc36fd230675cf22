package org.onsager.algorithms.fit;

import java.util.Arrays;
import java.util.function.UnaryOperator;
import org.onsager.algorithms.scaling.Standardization;
import org.onsager.core.function.Regularizer;
import org.onsager.core.linear.Matrix;
import org.onsager.core.linear.Vectors;
import org.onsager.core.solver.Penalty;
import org.onsager.core.solver.Solution;

/**
 * Neighbouring columns that sum to 1, as the two levels of a category do. Once centred, each is
 * minus the other, so the lasso fixes only the difference of their coefficients, and rounding would
 * split it. Wherever that raises no penalty, the second gets all of it.
 */
final class Mirrors {
  private static final double ROUNDING = 1e-12;

  private Mirrors() {}

  /** From any solution on these rows to the one with the same links that is reported. */
  static UnaryOperator<Solution> of(LocalSet rows, Regularizer shape) {
    int[] firsts = firsts(rows.standardization(), rows.rows().features());
    if (firsts.length == 0) {
      return UnaryOperator.identity();
    }
    Penalty penalty = rows.penalty(shape);
    int size = rows.standardization().size();
    return solution -> {
      double[] x = solution.last().coefficients();
      double most = penalty.value(x) * (1 + ROUNDING);
      for (int start = 0; start < x.length; start += size) {
        for (int first : firsts) {
          if (x[start + first] != 0) {
            double[] moved = x.clone();
            moved[start + first + 1] -= x[start + first];
            moved[start + first] = 0;
            x = penalty.value(moved) <= most ? moved : x;
          }
        }
      }
      return solution.at(x, solution.last().duals());
    };
  }

  /** The first of each two, among the solver's columns. */
  private static int[] firsts(Standardization standardization, Matrix features) {
    double[] means = standardization.means();
    return Vectors.where(
        standardization.hasIntercept() ? Math.max(0, standardization.size() - 2) : 0,
        k -> {
          int one = standardization.original(k);
          int other = standardization.original(k + 1);
          return Math.abs(means[one] + means[other] - 1) < ROUNDING * features.rows()
              && Arrays.stream(Vectors.plus(features.column(one), 1, features.column(other)))
                  .allMatch(sum -> Math.abs(sum - 1) < ROUNDING);
        });
  }
}
