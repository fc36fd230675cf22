package org.onsager.app.report;

import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.onsager.algorithms.fit.Samples;
import org.onsager.core.linear.Vectors;

/** Picks the rows or columns that stand for more than can be drawn or decomposed. */
final class Thinning {
  private Thinning() {}

  /**
   * At most so many of the indices, ascending and the same in every run. They are drawn at random,
   * since every k-th row of a file may follow a pattern.
   */
  static int[] sample(int[] indices, int most) {
    int[] kept = new int[Math.min(most, indices.length)];
    SplittableRandom random = new SplittableRandom(0);
    int taken = 0;
    for (int i = 0; taken < kept.length; i++) {
      if (random.nextInt(indices.length - i) < kept.length - taken) {
        kept[taken++] = indices[i];
      }
    }
    return kept;
  }

  /** The rows' weights, scaled to sum to 1. */
  static double[] shares(Samples rows) {
    double[] relative = Vectors.scaled(1 / Vectors.largest(rows.weights()), rows.weights());
    return Vectors.scaled(1 / Vectors.sum(relative), relative);
  }

  /** The rows that have a positive weight. */
  static int[] countedRows(Samples samples) {
    return IntStream.range(0, samples.rows()).filter(i -> samples.weights()[i] > 0).toArray();
  }
}
