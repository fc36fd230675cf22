package org.onsager.algorithms.newton;

import java.util.Arrays;
import java.util.Optional;
import java.util.function.IntFunction;
import org.onsager.core.linear.Cholesky;
import org.onsager.core.linear.LinearAlgebra;
import org.onsager.core.linear.Vectors;

/**
 * The Cholesky factor of H + diag(extra) on the free coordinates. It follows changes of that set by
 * updates, and starts afresh only when that is cheaper.
 */
final class FreeFactor implements FaceFactor {
  /**
   * Added to the diagonal, relatively, so that dependent columns still give a descent direction.
   */
  static final double RIDGE = 1e-13;

  /** One factorisation takes about as long as updating this share of its variables. */
  private static final double UPDATE_SHARE = 0.15;

  private final IntFunction<double[]> hessian;
  private final LinearAlgebra algebra;
  private Cholesky factor;
  private int[] members = new int[0];
  private double[] extras = new double[0];

  /** Of the Hessian with these columns, which may gain entries. */
  FreeFactor(IntFunction<double[]> hessian, LinearAlgebra algebra) {
    this.hessian = hessian;
    this.algebra = algebra;
    this.factor = Cholesky.empty(algebra);
  }

  @Override
  public int size() {
    return factor.size();
  }

  @Override
  public int[] outsiders() {
    boolean[] free = new boolean[members.length];
    for (int position = 0; position < size(); position++) {
      free[members[position]] = true;
    }
    return Vectors.where(free.length, k -> !free[k]);
  }

  @Override
  public double[] solve(double[] right) {
    int[] free = Arrays.copyOf(members, size());
    return Vectors.spread(factor.solve(Vectors.select(right, free)), free, right.length);
  }

  @Override
  public void pin(int coordinate) {
    remove(Vectors.where(size(), position -> members[position] == coordinate)[0]);
  }

  private void remove(int position) {
    factor.remove(position);
    System.arraycopy(members, position + 1, members, position, size() - position);
  }

  @Override
  public void match(double[] wanted) {
    boolean[] kept = new boolean[wanted.length];
    int keptCount = 0;
    for (int position = 0; position < size(); position++) {
      int coordinate = members[position];
      kept[coordinate] = wanted[coordinate] == extras[coordinate];
      keptCount += kept[coordinate] ? 1 : 0;
    }
    int[] free = Vectors.where(wanted.length, k -> !Double.isNaN(wanted[k]));
    members = Arrays.copyOf(members, wanted.length);
    extras = wanted;
    int changes = size() + free.length - 2 * keptCount;
    if (changes > UPDATE_SHARE * free.length && refactor(free)) {
      return;
    }
    for (int position = size() - 1; position >= 0; position--) {
      if (!kept[members[position]]) {
        remove(position);
      }
    }
    int[] newcomers = Arrays.stream(free).filter(k -> !kept[k]).toArray();
    int from = size();
    System.arraycopy(newcomers, 0, members, from, newcomers.length);
    double[][] border =
        Vectors.table(
            newcomers.length, k -> column(Arrays.copyOf(members, from + k + 1), from + k));
    factor.append(
        border,
        Vectors.of(newcomers.length, k -> RIDGE * hessian.apply(newcomers[k])[newcomers[k]]));
  }

  private boolean refactor(int[] free) {
    double[][] matrix = Vectors.table(free.length, position -> column(free, position));
    Optional<Cholesky> fresh = Cholesky.ofSemidefinite(matrix, algebra);
    if (fresh.isPresent()) {
      factor = fresh.get();
      System.arraycopy(free, 0, members, 0, free.length);
    }
    return fresh.isPresent();
  }

  private double[] column(int[] coordinates, int position) {
    double[] column = Vectors.select(hessian.apply(coordinates[position]), coordinates);
    column[position] = column[position] * (1 + RIDGE) + extras[coordinates[position]];
    return column;
  }
}
