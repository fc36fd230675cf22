package org.onsager.algorithms.inference;

import org.onsager.algorithms.fit.Criterion;
import org.onsager.algorithms.fit.Samples;
import org.onsager.core.function.LabelDomain;
import org.onsager.core.linear.Vectors;

/**
 * How much data the rows are, by the rule of the standard errors: only counts count rows, weights
 * are relative, and the weights of shares are trials.
 *
 * @param perRow the independent observations that each row stands for
 * @param count their sum
 * @param trials what the likelihood counts
 * @param unitDispersion whether the loss fixes the size of the noise
 */
public record Observations(double[] perRow, double count, double trials, boolean unitDispersion) {
  /** Those of these rows under a criterion. */
  public static Observations of(Criterion criterion, Samples rows) {
    boolean shares = criterion.takes(LabelDomain.PROPORTION);
    double[] perRow = rows.presentCounts();
    return new Observations(
        perRow,
        Vectors.sum(perRow),
        Vectors.sum(shares ? rows.weights() : perRow),
        criterion.hasUnitDispersion());
  }
}
