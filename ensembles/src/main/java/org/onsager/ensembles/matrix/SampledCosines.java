package org.onsager.ensembles.matrix;

import java.util.random.RandomGenerator;
import org.jtransforms.dct.DoubleDCT_1D;
import org.onsager.core.linear.Factored;
import org.onsager.core.linear.LinearAlgebra;
import org.onsager.core.linear.Vectors;
import org.visnow.jlargearrays.ConcurrencyUtils;

/**
 * The operator whose larger singular basis is (P C S)ᵀ, with random signs S, the orthonormal DCT-II
 * C and a random permutation P. The smaller basis is the identity.
 */
final class SampledCosines implements Factored {
  static {
    // The library's own pool would ignore the limit on threads, and swallows interrupts.
    ConcurrencyUtils.setNumberOfThreads(1);
  }

  private final int rows;
  private final int columns;
  private final double[] singularValues;
  private final double[] signs;
  private final int[] order;
  private final DoubleDCT_1D transform;

  SampledCosines(int rows, int columns, RandomGenerator random) {
    int size = Math.max(rows, columns);
    this.rows = rows;
    this.columns = columns;
    this.singularValues =
        Vectors.filled(Math.min(rows, columns), Math.sqrt((double) size / columns));
    this.signs = Vectors.of(size, i -> random.nextBoolean() ? 1 : -1);
    this.order = new int[size];
    for (int i = 0; i < size; i++) {
      int other = random.nextInt(i + 1);
      order[i] = order[other];
      order[other] = i;
    }
    this.transform = new DoubleDCT_1D(size);
  }

  @Override
  public int rows() {
    return rows;
  }

  @Override
  public int columns() {
    return columns;
  }

  @Override
  public double[] singularValues() {
    return singularValues;
  }

  @Override
  public double[] toRightBasis(double[] x, LinearAlgebra algebra) {
    return rows <= columns ? analyse(x) : x.clone();
  }

  @Override
  public double[] fromRightBasis(double[] coordinates, LinearAlgebra algebra) {
    return rows <= columns ? synthesise(coordinates) : coordinates.clone();
  }

  @Override
  public double[] toLeftBasis(double[] r, LinearAlgebra algebra) {
    return rows <= columns ? r.clone() : analyse(r);
  }

  @Override
  public double[] fromLeftBasis(double[] coordinates, LinearAlgebra algebra) {
    return rows <= columns ? coordinates.clone() : synthesise(coordinates);
  }

  private double[] analyse(double[] values) {
    double[] amplitudes = Vectors.product(signs, values);
    transform.forward(amplitudes, true);
    return Vectors.select(amplitudes, order);
  }

  private double[] synthesise(double[] coordinates) {
    double[] values = Vectors.spread(coordinates, order, order.length);
    transform.inverse(values, true);
    return Vectors.product(signs, values);
  }
}
