package org.onsager.algorithms.newton;

import java.util.Optional;
import org.onsager.core.function.Curvature;
import org.onsager.core.linear.ArrowGram;
import org.onsager.core.solver.Yardstick;

/**
 * The loss term L(x), seen only through its value, gradient and Hessian, so that the rows may be in
 * memory, summarised in a Gram matrix, or elsewhere.
 */
public interface SmoothObjective {
  Point at(double[] coefficients);

  /** Bounds on the scalar loss's second derivative. If they are equal, the Hessian is constant. */
  Curvature curvature();

  /** The same function, in a form that costs more to set up and less to use, if there is one. */
  default Optional<SmoothObjective> forManySolves(Point near) {
    return Optional.empty();
  }

  /** L at one point. Everything but the value may be computed when first asked for. */
  interface Point {
    double[] coefficients();

    double value();

    double[] gradient();

    /**
     * The gradient, except that an entry whose size is known to be below its slack may be replaced
     * by any other such value. The result is valid until the next call on any point.
     */
    default double[] gradient(double[] slack) {
      return gradient();
    }

    Yardstick yardstick();

    /** Each row's g′, or nothing if the rows are not at hand. */
    double[] duals();

    Hessian hessian();
  }

  /** ∇²L at one point. */
  interface Hessian {
    /** The square block of these columns. The caller owns the result. */
    double[][] block(int[] columns);

    /** Entry {@code [k][j]} pairs {@code columns[j]} with {@code columns[from + k]}. */
    double[][] border(int[] columns, int from);

    /** The whole matrix, if it is known already. Nobody changes it. */
    default Optional<double[][]> stored() {
      return Optional.empty();
    }

    /** How many gradients could be computed in the time of the block of these columns. */
    double blockCost(int[] columns);

    /** The whole matrix as an arrowhead, if it is one that costs less than these columns' block. */
    default Optional<ArrowGram> arrow(int[] columns) {
      return Optional.empty();
    }

    /** As {@link #blockCost}, for the {@link #arrow}. */
    default double arrowCost() {
      return Double.POSITIVE_INFINITY;
    }

    /**
     * A model that works on the columns themselves, if that is cheaper than forming their block.
     */
    default Optional<QuadraticModel> implicit(int[] columns, double[] gradient, double[] damping) {
      return Optional.empty();
    }
  }
}
