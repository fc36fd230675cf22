package org.onsager.algorithms.spectral;

import java.util.ArrayList;
import java.util.List;
import org.onsager.core.linear.LinearAlgebra;

/**
 * The {@link KrylovSpace}s of all rows and of each split. They need about as many vectors as each
 * other, so when one needs a pass over K, that pass extends them all.
 */
final class KrylovSpaces {
  /** Beyond these a space costs too much, in memory and in time, beside K itself. */
  private static final int MAX_VECTORS = 400;

  private static final int ROWS_PER_VECTOR = 8;

  /** Together the splits keep as many vectors as this many full spaces. */
  private static final int SPLITS_SHARE = 2;

  private final KernelFeatures features;
  private final LinearAlgebra algebra;
  private final List<KrylovSpace> spaces = new ArrayList<>();

  KrylovSpaces(KernelFeatures features, LinearAlgebra algebra) {
    this.features = features;
    this.algebra = algebra;
  }

  /** The most that they keep. */
  static double bytes(int rows) {
    return 16.0 * rows * (1 + SPLITS_SHARE) * capacity(rows, 1);
  }

  private static int capacity(int rows, int splits) {
    return Math.min(MAX_VECTORS, rows / ROWS_PER_VECTOR)
        * SPLITS_SHARE
        / Math.max(SPLITS_SHARE, splits);
  }

  /** The space for one of so many splits, or with 1 for all rows. */
  KrylovSpace open(double[] weights, double[] gradient, int splits) {
    KrylovSpace space =
        new KrylovSpace(
            features, weights, gradient, capacity(weights.length, splits), this::extend, algebra);
    spaces.add(space);
    return space;
  }

  private void extend(KrylovSpace needy) {
    List<KrylovSpace> due =
        spaces.stream()
            .filter(space -> space.canExtend() && space.depth() <= needy.depth())
            .toList();
    double[][] images =
        features.images(due.stream().map(KrylovSpace::newest).toArray(double[][]::new));
    algebra.forEach(due.size(), k -> due.get(k).extend(images[k]));
  }
}
