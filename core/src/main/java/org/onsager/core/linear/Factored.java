package org.onsager.core.linear;

/**
 * An operator given as A = U D Vᵀ, with U and V square and orthogonal, and D zero off its diagonal.
 * Each of the four rotations returns a new array.
 */
public interface Factored extends Operator {
  /** The min(rows, columns) diagonal entries of D. Callers do not change the array. */
  double[] singularValues();

  /** The bytes that its products have made it keep, if it is drawn only as far as it is used. */
  default double heldBytes() {
    return 0;
  }

  /** Vᵀ x. */
  double[] toRightBasis(double[] x, LinearAlgebra algebra);

  /** V c. */
  double[] fromRightBasis(double[] coordinates, LinearAlgebra algebra);

  /** Uᵀ r. */
  double[] toLeftBasis(double[] r, LinearAlgebra algebra);

  /** U c. */
  double[] fromLeftBasis(double[] coordinates, LinearAlgebra algebra);

  /** D c or Dᵀ c, whichever has the given length. */
  default double[] stretch(double[] coordinates, int length) {
    double[] values = singularValues();
    double[] result = new double[length];
    for (int k = 0; k < values.length; k++) {
      result[k] = values[k] * coordinates[k];
    }
    return result;
  }

  @Override
  default double[] times(double[] x, LinearAlgebra algebra) {
    return fromLeftBasis(stretch(toRightBasis(x, algebra), rows()), algebra);
  }

  @Override
  default double[] transposeTimes(double[] r, LinearAlgebra algebra) {
    return fromRightBasis(stretch(toLeftBasis(r, algebra), columns()), algebra);
  }

  @Override
  default double[] columnSquares(double[] weights, LinearAlgebra algebra) {
    double norm = Vectors.norm(singularValues());
    return Vectors.filled(columns(), Vectors.mean(weights) * norm * norm / columns());
  }
}
