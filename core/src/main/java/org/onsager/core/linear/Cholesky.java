package org.onsager.core.linear;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/** A factorisation A = L Lᵀ that can gain or lose a variable in O(size²). Not thread-safe. */
public final class Cholesky {
  /** Row i holds at least its i + 1 entries; anything after them is unused. */
  private final List<double[]> rows;

  private final LinearAlgebra algebra;

  private Cholesky(double[][] rows, LinearAlgebra algebra) {
    this.rows = new ArrayList<>(Arrays.asList(rows));
    this.algebra = algebra;
  }

  /** The factorisation of the matrix with no variables. */
  public static Cholesky empty(LinearAlgebra algebra) {
    return new Cholesky(new double[0][], algebra);
  }

  /** Empty if the symmetric matrix is not positive definite. */
  public static Optional<Cholesky> of(double[][] symmetric, LinearAlgebra algebra) {
    return algebra.cholesky(symmetric).map(rows -> new Cholesky(rows, algebra));
  }

  /**
   * Factors a positive semi-definite matrix, first raising its diagonal in place by the least
   * relative amount, from 1e-14 up, that makes it definite. Empty if it has a non-finite entry.
   */
  public static Optional<Cholesky> ofSemidefinite(double[][] symmetric, LinearAlgebra algebra) {
    Optional<Cholesky> factor = of(symmetric, algebra);
    for (double raise = 1e-14; factor.isEmpty() && raise < 1; raise *= 100) {
      for (int i = 0; i < symmetric.length; i++) {
        symmetric[i][i] = symmetric[i][i] <= 0 ? 1 : symmetric[i][i] * (1 + raise);
      }
      factor = of(symmetric, algebra);
    }
    return factor;
  }

  public int size() {
    return rows.size();
  }

  /** Lᵢᵢ²: what is left of Aᵢᵢ once the earlier variables are eliminated. */
  public double pivot(int index) {
    double diagonal = rows.get(index)[index];
    return diagonal * diagonal;
  }

  /** L⁻¹ b, whose squared norm is bᵀA⁻¹b. */
  public double[] solveLower(double[] b) {
    double[] x = b.clone();
    for (int i = 0; i < rows.size(); i++) {
      double[] row = rows.get(i);
      x[i] = (x[i] - algebra.dot(row, x, i)) / row[i];
    }
    return x;
  }

  /** A⁻¹ b. */
  public double[] solve(double[] b) {
    return solveUpper(solveLower(b));
  }

  /** L⁻ᵀ b. A shorter b stands for one that ends in zeros, and so does its result. */
  public double[] solveUpper(double[] b) {
    double[] x = b.clone();
    for (int i = Math.min(x.length, rows.size()) - 1; i >= 0; i--) {
      double[] row = rows.get(i);
      x[i] /= row[i];
      algebra.addScaled(-x[i], row, x, i);
    }
    return x;
  }

  /**
   * Adds a last variable.
   *
   * @param column its products with the present variables, then with itself
   * @param leastPivot positive; a smaller pivot is raised to this, as if the diagonal were larger
   */
  public void append(double[] column, double leastPivot) {
    int size = rows.size();
    double[] row = solveLower(column);
    row[size] = Math.sqrt(Math.max(leastPivot, column[size] - algebra.dot(row, row, size)));
    rows.add(row);
  }

  /** Removes a variable; those after it move up. Givens rotations restore the triangle. */
  public void remove(int index) {
    rows.remove(index);
    double[] cosines = new double[rows.size()];
    double[] sines = new double[rows.size()];
    for (int i = index; i < rows.size(); i++) {
      double[] row = rows.get(i);
      double carried = row[index];
      for (int k = index; k < i; k++) {
        double next = row[k + 1];
        row[k] = cosines[k] * carried + sines[k] * next;
        carried = cosines[k] * next - sines[k] * carried;
      }
      double length = Math.sqrt(carried * carried + row[i + 1] * row[i + 1]);
      cosines[i] = carried / length;
      sines[i] = row[i + 1] / length;
      row[i] = length;
    }
  }
}
