package org.onsager.accelerator;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.onsager.core.linear.Vectors;

/**
 * The terms of a {@link Product} whose weight is not zero, numbered from 0.
 *
 * @param indices each term's column in the factors; absent if none is left out
 * @param weights each term's weight; absent if all are 1
 */
record Terms(int count, int @Nullable [] indices, double @Nullable [] weights) {
  static Terms all(int count) {
    return new Terms(count, null, null);
  }

  static Terms weighted(double[] weights) {
    int[] used = new int[weights.length];
    int count = 0;
    for (int t = 0; t < weights.length; t++) {
      if (weights[t] != 0) {
        used[count++] = t;
      }
    }
    if (count == weights.length) {
      return new Terms(count, null, weights);
    }
    int[] indices = Arrays.copyOf(used, count);
    return new Terms(count, indices, Vectors.select(weights, indices));
  }

  boolean isWeighted() {
    return weights != null;
  }

  int index(int term) {
    return indices == null ? term : indices[term];
  }

  double weight(int term) {
    return weights == null ? 1 : weights[term];
  }

  /** The square roots of some terms' weights, which both sides of a symmetric product take. */
  double[] roots(Span span) {
    double[] roots = new double[span.length()];
    for (int t = 0; t < roots.length; t++) {
      roots[t] = Math.sqrt(weight(span.from() + t));
    }
    return roots;
  }

  /** Copies some terms of a factor's row to the start of the target, times their {@link #roots}. */
  void gather(double[] row, Span span, double[] roots, double[] target) {
    int from = span.from();
    if (indices == null) {
      // Two passes, because the JIT vectorises a loop only if its arrays share one index.
      System.arraycopy(row, from, target, 0, roots.length);
      for (int t = 0; t < roots.length; t++) {
        target[t] *= roots[t];
      }
    } else {
      for (int t = 0; t < roots.length; t++) {
        target[t] = row[indices[from + t]] * roots[t];
      }
    }
  }
}
