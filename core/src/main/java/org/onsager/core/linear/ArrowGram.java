package org.onsager.core.linear;

import java.util.Arrays;

/** AᵀWA for an {@link Arrowhead}, kept as UᵀWU = [D, B; Bᵀ, E] with D diagonal. */
public final class ArrowGram {
  final Arrowhead shape;
  final double[] diagonal;

  /** A row of B for each level. */
  final double[][] border;

  final double[][] corner;

  /** The position of the ones in the corner, or −1. */
  final int ones;

  /** A column's position among the levels, or the complement of that in the corner. */
  final int[] positions;

  /** The diagonal of AᵀWA. */
  final double[] squares;

  final LinearAlgebra algebra;

  ArrowGram(Arrowhead shape, double[] weights, LinearAlgebra algebra) {
    TableMatrix levels = shape.uncentred.selectColumns(shape.levels);
    TableMatrix rest = shape.uncentred.selectColumns(shape.rest);
    this.shape = shape;
    this.algebra = algebra;
    this.diagonal = levels.columnSquares(weights, algebra);
    this.border = levels.cross(rest, new double[0][], weights, algebra);
    this.corner = rest.gram(weights, algebra);
    this.ones = Math.max(-1, Arrays.binarySearch(shape.rest, shape.ones));
    this.positions = new int[shape.uncentred.columns()];
    this.squares = new double[positions.length];
    for (int k = 0; k < diagonal.length; k++) {
      double shift = shape.shifts[k];
      double centring = ones < 0 ? 0 : shift * (2 * border[k][ones] + shift * corner[ones][ones]);
      positions[shape.levels[k]] = k;
      squares[shape.levels[k]] = Math.max(0, diagonal[k] + centring);
    }
    for (int q = 0; q < corner.length; q++) {
      positions[shape.rest[q]] = ~q;
      squares[shape.rest[q]] = corner[q][q];
    }
  }

  /** As {@link Matrix#columnSquares}. */
  public double[] columnSquares() {
    return squares.clone();
  }

  /** The product with a vector. */
  public double[] times(double[] x) {
    Matrix.Combination sum = combination();
    for (int j : Vectors.support(x)) {
      sum.add(j, x[j]);
    }
    return Vectors.of(x.length, sum::dot);
  }

  /** As {@link Matrix#combination}, but a step costs only the width of the border. */
  public Matrix.Combination combination() {
    double[] ofLevels = new double[diagonal.length];
    double[] ofRest = new double[corner.length];
    double[] image = new double[corner.length];
    return new Matrix.Combination() {
      @Override
      public void add(int column, double amount) {
        int k = positions[column];
        if (k < 0) {
          ofRest[~k] += amount;
          algebra.addScaled(amount, corner[~k], image);
        } else {
          ofLevels[k] += amount;
          algebra.addScaled(amount, border[k], image);
          if (ones >= 0) {
            add(shape.ones, amount * shape.shifts[k]);
          }
        }
      }

      @Override
      public double dot(int column) {
        int k = positions[column];
        return k < 0
            ? image[~k]
            : diagonal[k] * ofLevels[k]
                + algebra.dot(border[k], ofRest)
                + (ones < 0 ? 0 : shape.shifts[k] * image[ones]);
      }
    };
  }

  /**
   * A factorisation in which no column is free yet.
   *
   * @param ridge positive; it is added to the diagonal, relatively, for the sake of dependent
   *     columns
   */
  public ArrowFactor factor(double ridge) {
    return new ArrowFactor(this, ridge);
  }
}
