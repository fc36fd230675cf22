package org.onsager.core.linear;

import java.util.SplittableRandom;
import org.onsager.core.Memory;
import org.onsager.core.concurrent.Cancellation;

/**
 * A matrix A known by its products. {@link Matrix} adds columns, {@link Factored} a singular basis.
 */
public interface Operator {
  /** The length of Ax. */
  int rows();

  /** The length of x in Ax. */
  int columns();

  /** A x, as a new array. */
  double[] times(double[] x, LinearAlgebra algebra);

  /** Aᵀ r, as a new array. */
  double[] transposeTimes(double[] r, LinearAlgebra algebra);

  /**
   * Σᵢ wᵢAᵢⱼ² for each column j. An operator that cannot see its columns gives each the same
   * estimate, from one random product.
   */
  default double[] columnSquares(double[] weights, LinearAlgebra algebra) {
    double[] probe = Vectors.gaussian(columns(), new SplittableRandom(0));
    double ratio = Vectors.norm(times(probe, algebra), weights) / Vectors.norm(probe);
    return Vectors.filled(columns(), ratio * ratio);
  }

  /** The entries, found by one product per column unless they are stored. */
  default Matrix toMatrix(LinearAlgebra algebra) {
    Memory.require(
        8.0 * rows() * columns(),
        "An explicit " + rows() + " × " + columns() + " matrix",
        "Use a solver that needs only products.");
    double[][] entries = new double[columns()][];
    for (int j = 0; j < entries.length; j++) {
      Cancellation.check();
      entries[j] = times(Vectors.unit(entries.length, j), algebra);
    }
    return DenseMatrix.wrapColumns(rows(), entries);
  }
}
