package org.onsager.algorithms.fit;

import org.onsager.core.linear.DenseMatrix;
import org.onsager.core.linear.Vectors;

/**
 * What fits that did not see a row said of it: by leave-one-out, or from the folds.
 *
 * @param rows their labels, responses, weights, counts and offsets. The features have no columns
 * @param links by output, with the offsets
 */
public record HeldOut(Samples rows, double[][] links) {
  /** For some of these rows, which may repeat, with the weights and counts that were held out. */
  static HeldOut of(
      Samples all, int[] indices, double[] weights, double[] counts, double[][] links) {
    return new HeldOut(
        new Samples(
            DenseMatrix.wrapColumns(indices.length),
            Vectors.select(all.labels(), indices),
            weights,
            Vectors.select(all.offsets(), indices),
            counts,
            all.responsesOf(indices)),
        links);
  }
}
