package org.onsager.algorithms.additive;

import java.util.Arrays;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.onsager.core.linear.CodedColumn;
import org.onsager.core.linear.LinearAlgebra;
import org.onsager.core.linear.Vectors;
import org.onsager.scorer.model.TermAxis;

/**
 * One input as a factor of pairs: the leading directions of its walk or of its levels, each centred
 * and with its share of the variance.
 *
 * @param variances falling, with a sum of at most 1
 */
record Margin(TermAxis axis, CodedColumn column, double[][] directions, double[] variances) {
  private static final int MAX_DIRECTIONS = 32;

  static Margin of(TermAxis axis, CodedColumn column, double[] shares, LinearAlgebra algebra) {
    double[][] all =
        axis.shape() == TermAxis.Shape.LEVELS ? levels(shares) : walk(axis, shares, algebra);
    double[] variances =
        Vectors.of(all.length, k -> Basis.dot(shares, Vectors.product(all[k], all[k])));
    double total = Vectors.sum(variances);
    int[] leading =
        Arrays.stream(Vectors.order(Vectors.scaled(-1, variances)))
            .filter(k -> variances[k] > 1e-9 * total)
            .limit(MAX_DIRECTIONS)
            .toArray();
    return new Margin(
        axis,
        column,
        Vectors.table(leading.length, k -> Vectors.scaled(1 / Math.sqrt(total), all[leading[k]])),
        Vectors.scaled(1 / total, Vectors.select(variances, leading)));
  }

  /** This margin of a few cells, crossed with another. It keeps its axis. */
  Margin times(Margin fast) {
    int count = fast.variances.length;
    int width = fast.column.cells();
    double[] all =
        Vectors.of(variances.length * count, k -> variances[k / count] * fast.variances[k % count]);
    int[] leading =
        Arrays.stream(Vectors.order(Vectors.scaled(-1, all))).limit(MAX_DIRECTIONS).toArray();
    return new Margin(
        axis,
        column.times(fast.column),
        Vectors.table(
            leading.length,
            k ->
                Vectors.of(
                    column.cells() * width,
                    cell ->
                        directions[leading[k] / count][cell / width]
                            * fast.directions[leading[k] % count][cell % width])),
        Vectors.select(all, leading));
  }

  private static double[][] levels(double[] shares) {
    return Vectors.table(
        shares.length == 2 ? 1 : shares.length, level -> centred(shares, k -> k == level ? 1 : 0));
  }

  /** The steps, turned so that they are uncorrelated over the rows. */
  private static double[][] walk(TermAxis axis, double[] shares, LinearAlgebra algebra) {
    int count = axis.present();
    double middle =
        Basis.dot(Vectors.of(count, k -> k), shares) / Vectors.sum(Arrays.copyOf(shares, count));
    double[][] steps =
        Vectors.table(
            axis.cells() - 1,
            step ->
                centred(
                    shares,
                    k ->
                        step == count - 1
                            ? (k == count ? Math.sqrt(count) / 2 : 0)
                            : (k == count ? middle : k) > step ? 1 : 0));
    double[][] covariance =
        Vectors.each(
            steps,
            one ->
                Vectors.of(
                    steps.length, other -> Basis.dot(Vectors.product(shares, one), steps[other])));
    return Vectors.each(
        algebra.eigensystem(covariance).vectors(),
        turn -> {
          double[] direction = new double[shares.length];
          IntStream.range(0, steps.length)
              .forEach(k -> Basis.addScaled(turn[k], steps[k], direction));
          return direction;
        });
  }

  private static double[] centred(double[] shares, IntToDoubleFunction value) {
    double mean = Basis.dot(shares, Vectors.of(shares.length, value));
    return Vectors.of(shares.length, k -> value.applyAsDouble(k) - mean);
  }
}
