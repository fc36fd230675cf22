package org.onsager.ensembles.matrix;

import java.util.random.RandomGenerator;
import org.onsager.core.linear.Factored;
import org.onsager.core.linear.LinearAlgebra;
import org.onsager.core.linear.Vectors;

/**
 * The operator whose larger singular basis is (P C S)ᵀ, with random signs S, the cosine transform C
 * and a random permutation P. The smaller basis is the identity.
 */
final class SampledCosines implements Factored {
  private final int rows;
  private final int columns;
  private final double[] singularValues;
  private final double[] signs;
  private final int[] order;
  private final CosineTransform transform;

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
    this.transform = new CosineTransform(size);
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
    return Vectors.select(transform.forward(Vectors.product(signs, values)), order);
  }

  private double[] synthesise(double[] coordinates) {
    double[] amplitudes = new double[order.length];
    for (int k = 0; k < order.length; k++) {
      amplitudes[order[k]] = coordinates[k];
    }
    return Vectors.product(signs, transform.inverse(amplitudes));
  }
}
