package org.onsager.app.onnx;

import java.util.Arrays;
import java.util.function.DoubleFunction;
import org.onsager.core.linear.Vectors;

/** Cubic splines, as polynomials between knots in Newton's form. */
final class Spline {
  private static final int DEGREE = 3;

  private Spline() {}

  /**
   * Interpolates at Chebyshev's nodes between each two knots, which is exact for cubic splines.
   * Beyond the outer knots the functions are taken to be straight.
   */
  static Tensor of(Tensor x, double[] knots, DoubleFunction<double[]> functions) {
    int last = knots.length - 1;
    double span = knots[last] - knots[0];
    double[] nodes = Vectors.of(DEGREE + 1, k -> (1 - Math.cos(Math.PI * k / DEGREE)) / 2);
    double[][] pieces = new double[last + 2][];
    double[][][] differences = new double[DEGREE + 1][pieces.length][];
    for (int p = 0; p < pieces.length; p++) {
      boolean outer = p == 0 || p > last;
      double start = knots[Math.max(0, p - 1)];
      double length = p == 0 ? -span : p > last ? span : knots[p] - start;
      pieces[p] = new double[] {start, length};
      double[][] values = new double[DEGREE + 1][];
      Arrays.setAll(values, k -> functions.apply(start + length * nodes[k]).clone());
      for (int order = 0; order <= DEGREE; order++) {
        differences[order][p] = outer && order > 1 ? new double[values[0].length] : values[order];
        for (int k = DEGREE; k > order; k--) {
          values[k] =
              Vectors.scaled(
                  1 / (nodes[k] - nodes[k - order - 1]),
                  Vectors.plus(values[k], -1, values[k - 1]));
        }
      }
    }
    Tensor piece = x.band(knots);
    Tensor place = piece.pick(pieces);
    Tensor local = x.minus(place.columns(0)).over(place.columns(1));
    Tensor sum = piece.pick(differences[DEGREE]);
    for (int k = DEGREE - 1; k >= 0; k--) {
      sum = sum.times(local.minus(nodes[k])).plus(piece.pick(differences[k]));
    }
    return sum;
  }
}
