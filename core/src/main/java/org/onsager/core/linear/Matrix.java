package org.onsager.core.linear;

import java.util.Optional;
import java.util.function.IntFunction;
import java.util.function.UnaryOperator;

/**
 * An operator with stored columns: dense, sparse or coded. Immutable. A selection of columns shares
 * their storage, and a standardised matrix may.
 */
public sealed interface Matrix extends Operator
    permits DenseMatrix, ShiftedMatrix, SparseMatrix, TableMatrix {
  /** Multiply-adds of a matrix product in the time of one that waits for memory. */
  double PRODUCT_SPEEDUP = 12;

  /** How many numbers are stored, which is what one product costs. */
  long storedEntries();

  /** Whether every entry is stored as it is, so that products run at the speed of dense kernels. */
  default boolean isDense() {
    return this instanceof DenseMatrix || this instanceof ShiftedMatrix;
  }

  /** What {@link #gram} costs, in the unit of {@link #storedEntries}. */
  default double gramCost() {
    return (double) storedEntries() * columns() / (2 * PRODUCT_SPEEDUP);
  }

  /** A copy of one column, zeros included. */
  double[] column(int index);

  /** The stored entries of one column. */
  Entries entries(int column);

  /** Each column's values with their weights. Rows known to share a value may come as one. */
  default IntFunction<Tally> tallies(double[] weights, LinearAlgebra algebra) {
    return j -> new Tally(entries(j), weights);
  }

  /** A times each of several vectors. */
  default double[][] timesEach(double[][] vectors, LinearAlgebra algebra) {
    double[][] products = new double[vectors.length][];
    algebra.forEach(vectors.length, k -> products[k] = times(vectors[k], algebra));
    return products;
  }

  /** The given entries of Aᵀ r. */
  default double[] transposeTimes(int[] indices, double[] r, LinearAlgebra algebra) {
    return selectColumns(indices).transposeTimes(r, algebra);
  }

  /** The matrix of the given columns, in the given order. */
  Matrix selectColumns(int[] indices);

  /** The given rows, whose indices ascend strictly. */
  Matrix selectRows(int[] indices);

  /** The matrix with entries (Aᵢⱼ − centreⱼ)/scaleⱼ. A sparse matrix stays sparse. */
  Matrix standardized(double[] centres, double[] scales, LinearAlgebra algebra);

  /** The matrix with a last column of ones. */
  Matrix withOnes();

  /** Aᵀ diag(weights) A, for weights that are not negative. */
  double[][] gram(double[] weights, LinearAlgebra algebra);

  /**
   * Multiplies vectors by Aᵀ diag(weights) A without forming it. Setting up may cost a few
   * products.
   */
  default UnaryOperator<double[]> gramProducts(double[] weights, LinearAlgebra algebra) {
    return x -> transposeTimes(Vectors.product(weights, times(x, algebra)), algebra);
  }

  /** A diag(weights) Aᵀ, for weights that are not negative. */
  double[][] rowGram(double[] weights, LinearAlgebra algebra);

  /**
   * Entry {@code [k][j]} is Σᵢ wᵢAᵢⱼAᵢₗ with l = {@code indices[k]}: some columns of the Gram
   * matrix.
   */
  double[][] gramColumns(int[] indices, double[] weights, LinearAlgebra algebra);

  /**
   * Σₖ (aᵢᵀdₖ)² for each row aᵢ, with at least one direction dₖ. It may be found as a quadratic
   * form, which squares any cancellation in the products.
   */
  default double[] squaredNorms(double[][] directions, LinearAlgebra algebra) {
    return Cholesky.addSquares(this, directions, new double[rows()], algebra);
  }

  /** Present if most columns are known to be levels of one category, and they are many. */
  default Optional<Arrowhead> arrowhead() {
    return Optional.empty();
  }

  /** A new combination of the columns, at first zero. */
  Combination combination(double[] weights, LinearAlgebra algebra);

  @Override
  default Matrix toMatrix(LinearAlgebra algebra) {
    return this;
  }

  /** A column, and the weight of each of its rows. */
  record Tally(Entries entries, double[] weights) {}

  /** A running sum v of columns, in which each step costs only that column's stored entries. */
  interface Combination {
    /** v ← v + amount·aⱼ. */
    void add(int column, double amount);

    /** Σᵢ wᵢAᵢⱼvᵢ. */
    double dot(int column);
  }

  /** A read-only view of a column: some stored entries, and one value shared by all other rows. */
  interface Entries {
    /** The number of stored entries. */
    int count();

    /** The row of stored entry k; rows ascend. */
    int row(int k);

    /** The value of stored entry k. */
    double value(int k);

    /** The value in every row that has no stored entry. */
    double background();
  }
}
