package org.onsager.core.linear;

import java.util.Arrays;
import java.util.Optional;
import org.onsager.core.NoAnswerException;

/**
 * Solves with an {@link ArrowGram} plus a diagonal, on the columns that are free. The levels are
 * eliminated, which leaves only the Schur complement E − BᵀD⁻¹B to factor. Not thread-safe.
 */
public final class ArrowFactor {
  private final ArrowGram gram;
  private final Arrowhead shape;
  private final double ridge;
  private final LinearAlgebra algebra;
  private double[] extras;

  /** D⁻¹, with 0 for a level that is not free. */
  private double[] inverses;

  /** On the whole corner, without its extras. */
  private double[][] schur;

  /** The positions in the corner that are factored. The levels always need that of the ones. */
  private int[] members = new int[0];

  private Cholesky factor;

  ArrowFactor(ArrowGram gram, double ridge) {
    this.gram = gram;
    this.shape = gram.shape;
    this.ridge = ridge;
    this.algebra = gram.algebra;
    this.extras = Vectors.filled(gram.positions.length, Double.NaN);
    this.inverses = new double[shape.levels.length];
    this.schur = Vectors.each(gram.corner, double[]::clone);
    this.factor = Cholesky.empty(algebra);
  }

  /** Whether a column takes part. */
  public boolean isFree(int column) {
    return !Double.isNaN(extras[column]);
  }

  /** Frees the columns whose entry is not NaN, and adds that to their diagonal. */
  public ArrowFactor match(double[] wanted) {
    if (Arrays.equals(wanted, extras) && factor.size() > 0) {
      return this;
    }
    extras = wanted.clone();
    double[] next = new double[inverses.length];
    int excess = 0;
    for (int k = 0; k < next.length; k++) {
      int j = shape.levels[k];
      double pivot = gram.diagonal[k] + ridge * gram.squares[j] + extras[j];
      next[k] = !isFree(j) ? 0 : pivot > 0 ? 1 / pivot : 1;
      excess += (next[k] != inverses[k] ? 2 : 0) - (isFree(j) ? 1 : 0);
    }
    // Starting afresh sheds the rounding of earlier changes, so it is done at up to twice the cost.
    if (excess > 0) {
      schur = Vectors.each(gram.corner, double[]::clone);
      inverses = new double[next.length];
    }
    addLevels(1, Vectors.plus(inverses, -1, next));
    addLevels(-1, Vectors.plus(next, -1, inverses));
    inverses = next;
    members = Vectors.where(schur.length, q -> q == gram.ones || isFree(shape.rest[q]));
    factor = factored();
    return this;
  }

  /** Adds ±Σ wₖbₖbₖᵀ over the positive weights. */
  private void addLevels(int sign, double[] weights) {
    int[] used = Vectors.where(weights.length, k -> weights[k] > 0);
    if (used.length > 0 && schur.length > 0) {
      double[][] sum =
          algebra.rowGram(
              Vectors.table(used.length, k -> gram.border[used[k]]), Vectors.select(weights, used));
      for (int q = 0; q < sum.length; q++) {
        algebra.addScaled(sign, sum[q], schur[q]);
      }
    }
  }

  /** The complement's rounding is of the size of the corner, so that is what the ridge goes by. */
  private Cholesky factored() {
    double[][] system =
        Vectors.table(members.length, m -> Vectors.select(schur[members[m]], members));
    for (double raise = ridge; members.length > 0; raise *= 100) {
      for (int m = 0; m < members.length; m++) {
        int q = members[m];
        double extra = q == gram.ones ? 0 : extras[shape.rest[q]];
        double square = gram.corner[q][q];
        system[m][m] = square + extra <= 0 ? 1 : schur[q][q] + raise * square + extra;
      }
      Optional<Cholesky> found = Cholesky.of(system, algebra);
      if (found.isPresent()) {
        return found.get();
      } else if (raise > 1) {
        throw new NoAnswerException("The Hessian is not finite.");
      }
    }
    return Cholesky.empty(algebra);
  }

  /** Takes a free column out. */
  public void pin(int column) {
    extras[column] = Double.NaN;
    int k = gram.positions[column];
    if (k >= 0) {
      double[] row = Vectors.scaled(Math.sqrt(inverses[k]), gram.border[k]);
      for (int q = 0; q < row.length; q++) {
        algebra.addScaled(row[q], row, schur[q]);
      }
      factor.addOuterProduct(Vectors.select(row, members));
      inverses[k] = 0;
    } else if (column != shape.ones) {
      factor.remove(Arrays.binarySearch(members, ~k));
      members = Arrays.stream(members).filter(q -> q != ~k).toArray();
    }
  }

  /** The solution, with an entry for every column, and 0 for those that are not free. */
  public double[] solve(double[] right) {
    double[] x = solveWithFreeOnes(right);
    if (restrainsOnes()) {
      double[] response = solveWithFreeOnes(Vectors.unit(x.length, shape.ones));
      algebra.addScaled(-x[shape.ones] / compliance(response), response, x);
      x[shape.ones] = isFree(shape.ones) ? x[shape.ones] : 0;
    }
    return x;
  }

  /**
   * What is added for the ones is not diagonal once the levels are uncentred. Sherman and
   * Morrison's formula brings it in afterwards.
   */
  private boolean restrainsOnes() {
    return shape.ones >= 0 && !(extras[shape.ones] <= ridge * gram.squares[shape.ones]);
  }

  private double compliance(double[] response) {
    return response[shape.ones] + (isFree(shape.ones) ? 1 / extras[shape.ones] : 0);
  }

  private double[] solveWithFreeOnes(double[] right) {
    double ofOnes = shape.ones < 0 ? 0 : right[shape.ones];
    double[] x = new double[right.length];
    double[] reduced = Vectors.select(right, shape.rest);
    for (int k = 0; k < inverses.length; k++) {
      if (inverses[k] != 0) {
        x[shape.levels[k]] = inverses[k] * (right[shape.levels[k]] - shape.shifts[k] * ofOnes);
        algebra.addScaled(-x[shape.levels[k]], gram.border[k], reduced);
      }
    }
    complete(factor.solve(Vectors.select(reduced, members)), x);
    if (shape.ones >= 0) {
      x[shape.ones] -= algebra.dot(shape.shifts, Vectors.select(x, shape.levels));
    }
    return x;
  }

  /** Puts in the members' values, and lets the levels give way to them. */
  private double[] complete(double[] ofMembers, double[] y) {
    double[] ofRest = Vectors.spread(ofMembers, members, schur.length);
    for (int k = 0; k < inverses.length; k++) {
      if (inverses[k] != 0) {
        y[shape.levels[k]] -= inverses[k] * algebra.dot(gram.border[k], ofRest);
      }
    }
    return Vectors.put(ofRest, shape.rest, y);
  }

  /** aᵢᵀH⁻¹aᵢ for each row, on the free columns. */
  public double[] inverseForms() {
    int width = extras.length;
    double[][] directions = new double[members.length][];
    algebra.forEach(
        directions.length,
        m ->
            directions[m] =
                complete(factor.solveUpper(Vectors.unit(members.length, m)), new double[width]));
    Matrix matrix = shape.uncentred;
    double[] forms = Cholesky.sumSquares(matrix, directions, gram.squares, algebra);
    // A row has one level at most, so their squares add up to the square of their sum.
    double[] own =
        matrix.times(
            Vectors.spread(
                Vectors.of(inverses.length, k -> Math.sqrt(inverses[k])), shape.levels, width),
            algebra);
    algebra.addProduct(1, own, own, forms);
    if (restrainsOnes()) {
      double[] response = solveWithFreeOnes(Vectors.unit(width, shape.ones));
      double compliance = compliance(response);
      response[shape.ones] += algebra.dot(shape.shifts, Vectors.select(response, shape.levels));
      double[] image = matrix.times(response, algebra);
      algebra.addProduct(-1 / compliance, image, image, forms);
    }
    return forms;
  }
}
