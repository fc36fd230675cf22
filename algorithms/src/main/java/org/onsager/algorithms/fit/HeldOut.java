package org.onsager.algorithms.fit;

import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.onsager.core.linear.Vectors;

/**
 * What fits that did not see a row said of it: by leave-one-out, or from the folds. Of many rows it
 * holds a random 20,000.
 *
 * @param rows their labels, responses, relative weights, counts and offsets. The features have no
 *     columns
 * @param links by output, with the offsets
 * @param seen whether the fit's own links stand in, since no one row moves them
 */
public record HeldOut(Samples rows, double[][] links, boolean seen) {
  /** Links from fits that did not see their rows. */
  public HeldOut(Samples rows, double[][] links) {
    this(rows, links, false);
  }

  /**
   * So many rows fix a quantile or a curve well enough, and a path keeps their links at every λ.
   */
  private static final int MAX_ROWS = 20_000;

  /** All of these indices, or a random {@value #MAX_ROWS} of them in the same order. */
  public static int[] sample(int[] indices) {
    if (indices.length <= MAX_ROWS) {
      return indices;
    }
    SplittableRandom random = new SplittableRandom(0);
    int[] sample = new int[MAX_ROWS];
    for (int k = 0, taken = 0; taken < MAX_ROWS; k++) {
      if (random.nextInt(indices.length - k) < MAX_ROWS - taken) {
        sample[taken++] = indices[k];
      }
    }
    return sample;
  }

  /** A sample of these rows, which all have such links. */
  public static HeldOut of(Samples rows, double[][] links, boolean seen) {
    int[] sample = sample(IntStream.range(0, rows.rows()).toArray());
    return new HeldOut(labels(rows, sample), Vectors.selectEach(links, sample), seen);
  }

  /** Some of these rows, without their features. */
  public static Samples labels(Samples all, int[] indices) {
    return all.labelsOf(indices, Vectors.select(all.counts(), indices));
  }
}
