package org.onsager.algorithms.newton;

import java.util.Arrays;
import org.onsager.core.linear.LinearAlgebra;
import org.onsager.core.linear.Matrix;
import org.onsager.core.linear.Vectors;

/**
 * Spares reading the columns whose gradient is provably small. If gⱼ(v) is known for earlier slopes
 * v, then for any c, |gⱼ(u) − c·gⱼ(v)| ≤ ‖aⱼ‖‖u − cv‖ in the weighted norm. Along a path the slopes
 * turn slowly, so one reading of a column serves for several values of λ.
 */
final class GradientScreen {
  /** So many sets of slopes are remembered; a power of two. */
  private static final int HISTORY = 16;

  /** Covers the rounding in a squared distance, which is found as a difference. */
  private static final double MARGIN = 1e-11;

  private final Matrix matrix;
  private final double[] weights;
  private final double[] columnNorms;
  private final LinearAlgebra algebra;
  private final double[][] slopes = new double[HISTORY][];
  private final double[] squares = new double[HISTORY];

  /** For each remembered v: the best c, and ‖u − cv‖, for the latest slopes u. */
  private final double[] multiples = new double[HISTORY];

  private final double[] distances = new double[HISTORY];

  /** Each column's last true gradient, and the number of the slopes that it belongs to. */
  private final double[] lastGradients;

  private final int[] readAt;
  private int now = HISTORY;

  private final double[] gradient;
  private final int[] doubtful;

  GradientScreen(Matrix matrix, double[] weights, double[] columnNorms, LinearAlgebra algebra) {
    this.matrix = matrix;
    this.weights = weights;
    this.columnNorms = columnNorms;
    this.algebra = algebra;
    this.lastGradients = new double[matrix.columns()];
    this.readAt = new int[matrix.columns()];
    this.gradient = new double[matrix.columns()];
    this.doubtful = new int[matrix.columns()];
  }

  /** Whether a pass over the matrix costs much more than the bookkeeping. */
  static boolean pays(Matrix matrix) {
    return matrix.storedEntries() > 8L * HISTORY * matrix.rows() + 32L * matrix.columns();
  }

  /** See {@link SmoothObjective.Point#gradient(double[])}. */
  double[] gradient(double[] latest, double[] slack) {
    double[] weighted = Vectors.product(weights, latest);
    if (!Arrays.equals(latest, slopes[slot(now)])) {
      remember(latest, weighted);
    }

    int count = 0;
    for (int j = 0; j < gradient.length; j++) {
      int slot = slot(readAt[j]);
      gradient[j] = multiples[slot] * lastGradients[j];
      boolean settled =
          readAt[j] == now
              || (now - readAt[j] < HISTORY
                  && Math.abs(gradient[j]) + columnNorms[j] * distances[slot] < slack[j]);
      doubtful[count] = j;
      count += settled ? 0 : 1;
    }
    double[] fresh = matrix.transposeTimes(Arrays.copyOf(doubtful, count), weighted, algebra);
    for (int k = 0; k < count; k++) {
      gradient[doubtful[k]] = fresh[k];
      lastGradients[doubtful[k]] = fresh[k];
      readAt[doubtful[k]] = now;
    }
    return gradient;
  }

  private void remember(double[] latest, double[] weighted) {
    now++;
    double square = algebra.dot(weighted, latest);
    for (int slot = 0; slot < HISTORY; slot++) {
      if (slopes[slot] != null) {
        double overlap = algebra.dot(weighted, slopes[slot]);
        multiples[slot] = overlap / squares[slot];
        distances[slot] = Math.sqrt((1 + MARGIN) * square - multiples[slot] * overlap);
      }
    }
    squares[slot(now)] = square;
    slopes[slot(now)] = latest;
    multiples[slot(now)] = 1;
    distances[slot(now)] = 0;
  }

  private static int slot(int time) {
    return time & (HISTORY - 1);
  }
}
