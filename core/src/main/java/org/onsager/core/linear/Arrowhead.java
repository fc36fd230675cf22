package org.onsager.core.linear;

/**
 * A matrix most of whose columns are levels of one category. Before they are centred, no two of
 * them share a row, so the Gram matrix is a diagonal with a thin border. Centring only adds to the
 * column of ones: Ax = Uy, where U has the levels uncentred and y is x with Σ shiftₖxₖ added to the
 * coefficient of the ones.
 */
public final class Arrowhead {
  final TableMatrix uncentred;

  /** The columns of the diagonal, and those of the border, which ascend. */
  final int[] levels;

  final int[] rest;
  final double[] shifts;

  /** The column of ones, which is among the rest; or −1, and then every shift is 0. */
  final int ones;

  Arrowhead(TableMatrix uncentred, int[] levels, int[] rest, double[] shifts, int ones) {
    this.uncentred = uncentred;
    this.levels = levels;
    this.rest = rest;
    this.shifts = shifts;
    this.ones = ones;
  }

  /** The number of columns that are not in the diagonal. */
  public int borderWidth() {
    return rest.length;
  }

  /** The Gram matrix, for weights that are not negative. */
  public ArrowGram gram(double[] weights, LinearAlgebra algebra) {
    return new ArrowGram(this, weights, algebra);
  }
}
