package org.onsager.core.linear;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.onsager.core.concurrent.Cancellation;

/** A factorisation A = L Lᵀ that can gain or lose a variable in O(size²). Not thread-safe. */
public final class Cholesky {
  /** So many right-hand sides stay in the fastest cache beside a row. */
  private static final int GROUP = 4;

  /** From this size on, substitutions are worth handing to other threads. */
  private static final int SHARED_SIZE = 300;

  /** So many rows of L⁻¹ are formed at a time. */
  private static final int CHUNK = 128;

  /** Above this Σⱼ dⱼ²Aⱼⱼ, a row d of L⁻¹ would cancel too many digits in a quadratic form. */
  private static final double MAX_INFLATION = 1e5;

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

  /** The number of variables now in the factorisation. */
  public int size() {
    return rows.size();
  }

  /** ‖L⁻¹aᵢ‖² = aᵢᵀA⁻¹aᵢ for each row aᵢ of a matrix with a column per variable. */
  public double[] inverseForms(Matrix matrix) {
    if (size() > CHUNK / 2 && matrix instanceof DenseMatrix dense) {
      return algebra.squaredDistances(
          dense.storage(), new double[size()], rows.toArray(double[][]::new));
    }
    if (size() > CHUNK / 2 && matrix instanceof ShiftedMatrix shifted) {
      return shifted.squaredDistances(rows, algebra);
    }
    if (!matrix.isDense() && matrix.storedEntries() > (long) size() * size()) {
      double[][] directions = algebra.invertLower(rows.toArray(double[][]::new));
      double[] diagonal = Vectors.of(size(), k -> algebra.dot(rows.get(k), rows.get(k), k + 1));
      return sumSquares(matrix, directions, diagonal, algebra);
    }
    double[] forms = new double[matrix.rows()];
    for (int start = 0; start < size(); start += CHUNK) {
      int first = start;
      int end = Math.min(size(), start + CHUNK);
      double[][] directions = new double[end - start][];
      algebra.forEach(
          directions.length, k -> directions[k] = solveUpper(Vectors.unit(end, first + k)));
      addSquares(
          matrix.selectColumns(IntStream.range(0, end).toArray()), directions, forms, algebra);
    }
    return forms;
  }

  /** Σₖ (aᵢᵀdₖ)² for the rows dₖ of L⁻¹, where L factors a matrix with this diagonal. */
  static double[] sumSquares(
      Matrix matrix, double[][] directions, double[] diagonal, LinearAlgebra algebra) {
    List<double[]> safe = new ArrayList<>();
    List<double[]> inflated = new ArrayList<>();
    for (double[] direction : directions) {
      (algebra.dot(Vectors.product(direction, diagonal), direction) < MAX_INFLATION
              ? safe
              : inflated)
          .add(direction);
    }
    double[] forms =
        safe.isEmpty()
            ? new double[matrix.rows()]
            : matrix.squaredNorms(safe.toArray(double[][]::new), algebra);
    return addSquares(matrix, inflated.toArray(double[][]::new), forms, algebra);
  }

  /** Adds the square of each product to the sums, and returns them. */
  static double[] addSquares(
      Matrix matrix, double[][] directions, double[] sums, LinearAlgebra algebra) {
    for (int from = 0; from < directions.length; from += CHUNK) {
      int to = Math.min(directions.length, from + CHUNK);
      for (double[] image : matrix.timesEach(Arrays.copyOfRange(directions, from, to), algebra)) {
        algebra.addProduct(1, image, image, sums);
      }
    }
    return sums;
  }

  /** A⁻¹, both triangles. */
  public double[][] inverse() {
    return size() == 0
        ? new double[0][]
        : algebra.rowGram(
            algebra.invertLower(rows.toArray(double[][]::new)), Vectors.filled(size(), 1));
  }

  /** The diagonal of A⁻¹. */
  public double[] inverseDiagonal() {
    return algebra.inverseDiagonal(rows.toArray(double[][]::new));
  }

  /** Lᵢᵢ²: what is left of Aᵢᵢ once the earlier variables are eliminated. */
  public double pivot(int index) {
    double diagonal = rows.get(index)[index];
    return diagonal * diagonal;
  }

  /** L⁻¹ b, whose squared norm is bᵀA⁻¹b. */
  public double[] solveLower(double[] b) {
    double[] x = b.clone();
    substitute(new double[][] {x}, 0, rows.size());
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
    append(new double[][] {column.clone()}, new double[] {leastPivot});
  }

  /**
   * Adds several variables in turn, reading the present factor once for each few of them. The
   * arrays become the factor's own.
   */
  public void append(double[][] added, double[] leastPivots) {
    int known = rows.size();

    int groups = (added.length + GROUP - 1) / GROUP;
    (known < SHARED_SIZE ? algebra.serial() : algebra)
        .forEach(
            groups,
            group ->
                substitute(
                    Arrays.copyOfRange(
                        added, group * added.length / groups, (group + 1) * added.length / groups),
                    0,
                    known));
    for (int k = 0; k < added.length; k++) {
      Cancellation.check();
      int size = rows.size();
      double[] row = added[k];
      substitute(new double[][] {row}, known, size);
      row[size] = Math.sqrt(Math.max(leastPivots[k], row[size] - algebra.dot(row, row, size)));
      rows.add(row);
    }
  }

  /** Forward substitution through some of the rows, in place. */
  private void substitute(double[][] vectors, int from, int to) {
    for (int i = from; i < to; i++) {
      double[] row = rows.get(i);
      for (double[] x : vectors) {
        x[i] = (x[i] - algebra.dot(row, x, i)) / row[i];
      }
    }
  }

  /** Turns this into the factorisation of A + vvᵀ, by Givens rotations. */
  void addOuterProduct(double[] v) {
    double[] cosines = new double[v.length];
    double[] sines = new double[v.length];
    for (int i = 0; i < v.length; i++) {
      double[] row = rows.get(i);
      double carried = v[i];
      for (int k = 0; k < i; k++) {
        double old = row[k];
        row[k] = cosines[k] * old + sines[k] * carried;
        carried = cosines[k] * carried - sines[k] * old;
      }
      double length = Math.sqrt(carried * carried + row[i] * row[i]);
      cosines[i] = row[i] / length;
      sines[i] = carried / length;
      row[i] = length;
    }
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
