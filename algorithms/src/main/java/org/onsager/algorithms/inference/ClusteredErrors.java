package org.onsager.algorithms.inference;

import java.util.Arrays;
import java.util.List;
import java.util.function.BiPredicate;
import org.onsager.algorithms.fit.Criterion;
import org.onsager.algorithms.fit.LinearModel;
import org.onsager.algorithms.fit.Samples;
import org.onsager.core.linear.LinearAlgebra;
import org.onsager.core.linear.Vectors;

/**
 * The standard errors of an unpenalised smooth fit to rows that depend on each other, on the
 * original scale. One is NaN where the clusters cannot tell it. Safe to use from several threads.
 */
public final class ClusteredErrors {
  private final MeanLoss loss;
  private final double[] coefficients;
  private final Span span;
  private final ClusteredNoise noise;

  /**
   * Factors the Hessian.
   *
   * @param criterion a scalar loss with derivatives, or a joint one
   * @param models one for each output
   * @param estimated whether an output's coefficient of a column was fitted, and not held at a
   *     value. The intercept is the column after the last.
   */
  public ClusteredErrors(
      Criterion criterion,
      Samples rows,
      boolean intercept,
      List<LinearModel> models,
      BiPredicate<Integer, Integer> estimated,
      Dependence dependence,
      LinearAlgebra algebra) {
    this.loss = new MeanLoss(criterion, rows, intercept, algebra);
    this.coefficients = loss.coefficients(models);
    int width = loss.width;
    int[] free = Vectors.where(loss.size(), c -> estimated.test(c / width, c % width));
    LocalModel model = new LocalModel(loss, coefficients, coefficients);
    this.span = model.span(free);
    this.noise = new ClusteredNoise(model, free, dependence);
  }

  /** A coefficient that was estimated, or the intercept as the column after the last. */
  public Wald of(int output, int column) {
    double[] own = loss.contrast(column);
    double[] contrast = new double[loss.size()];
    System.arraycopy(own, 0, contrast, output * loss.width, loss.width);
    Spread spread =
        Arrays.binarySearch(span.members(), output * loss.width + column) < 0
            ? Spread.UNKNOWN
            : noise.spread(loss.changes(span.solveAll(contrast), loss.algebra.serial()), output);
    return new Wald(
        Vectors.sum(Vectors.product(contrast, coefficients)),
        Math.sqrt(spread.variance()),
        spread.freedom());
  }
}
