package org.onsager.regularizers;

import java.util.Arrays;
import java.util.Optional;
import org.onsager.core.function.BlockRegularizer;
import org.onsager.core.function.Piece;
import org.onsager.core.function.PiecewiseQuadratic;
import org.onsager.core.function.PiecewiseQuadraticRegularizer;
import org.onsager.core.function.Regularizer;
import org.onsager.core.linear.Vectors;
import org.onsager.core.plugin.Parameter;
import org.onsager.core.plugin.Range;
import org.onsager.core.plugin.SimpleProvider;
import org.onsager.core.plugin.Spec;

/**
 * F(x) = r‖x‖₁ + (1 − r) Σⱼ |xⱼ − xⱼ₋₁| along the columns' order; r is {@code l1-ratio}. It makes
 * runs of neighbours equal, and with r above 0 it makes some runs 0.
 */
public final class FusedLasso extends PiecewiseQuadraticRegularizer implements BlockRegularizer {
  private static final String NAME = "fused-lasso";
  private static final Parameter<Double> L1_RATIO =
      Parameter.number("l1-ratio", "the lasso's share; the rest fuses", Range.closed(0, 1))
          .withDefault(0.5);

  private final double l1Ratio;

  /** Takes the lasso's share, from 0 to 1. */
  public FusedLasso(double l1Ratio) {
    super(
        L1_RATIO.check(l1Ratio) == 0
            ? PiecewiseQuadratic.of(Piece.ZERO)
            : PiecewiseQuadratic.of(Piece.linear(-l1Ratio, 0)).then(0, Piece.linear(l1Ratio, 0)));
    this.l1Ratio = l1Ratio;
  }

  @Override
  public double value(double[] block) {
    double sizes = 0;
    double jumps = 0;
    for (int j = 0; j < block.length; j++) {
      sizes += Math.abs(block[j]);
      jumps += j == 0 ? 0 : Math.abs(block[j] - block[j - 1]);
    }
    return l1Ratio * sizes + (1 - l1Ratio) * jumps;
  }

  /**
   * The taut string, and then soft thresholding. The running sums of the fused values are the
   * shortest path that keeps within a slack of the point's, and each straight stretch is one run.
   */
  @Override
  public double[] prox(double[] point, double step) {
    double slack = step * (1 - l1Ratio);
    if (slack == 0) {
      return Vectors.of(point.length, j -> prox(point[j], step));
    }
    double[] fused = new double[point.length];
    double carry = 0;
    for (int from = 0; from < point.length; ) {
      // The run's level lies between low and high, which the entries before these ends have set.
      double low = Double.NEGATIVE_INFINITY;
      double high = Double.POSITIVE_INFINITY;
      int lowEnd = point.length;
      int highEnd = point.length;
      boolean rises = false;
      double sum = carry;
      for (int end = from + 1; end <= point.length; end++) {
        sum += point[end - 1];
        double room = end < point.length ? slack : 0;
        double least = (sum - room) / (end - from);
        double most = (sum + room) / (end - from);
        rises = least > high;
        if (rises || most < low) {
          break;
        }
        if (least >= low) {
          low = least;
          lowEnd = end;
        }
        if (most <= high) {
          high = most;
          highEnd = end;
        }
      }
      int end = rises ? highEnd : lowEnd;
      Arrays.fill(fused, from, end, prox(rises ? high : low, step));
      carry = rises ? -slack : slack;
      from = end;
    }
    return fused;
  }

  @Override
  public double[] gradient(double[] block) {
    double[] gradient = Vectors.of(block.length, j -> l1Ratio * Math.signum(block[j]));
    for (int j = 1; j < block.length; j++) {
      double pull = (1 - l1Ratio) * Math.signum(block[j] - block[j - 1]);
      gradient[j] += pull;
      gradient[j - 1] -= pull;
    }
    return gradient;
  }

  @Override
  public double[][] hessian(double[] block) {
    double[] zeros = new double[block.length];
    return Vectors.table(block.length, j -> zeros);
  }

  @Override
  public Optional<int[]> ties(double[] block) {
    int[] runs = new int[block.length];
    for (int j = 1; j < block.length; j++) {
      runs[j] = l1Ratio < 1 && block[j] == block[j - 1] ? runs[j - 1] : j;
    }
    return Optional.of(runs);
  }

  @Override
  public Span span() {
    return Span.SEQUENCE;
  }

  @Override
  public Spec spec() {
    return Spec.of(NAME).with(L1_RATIO, l1Ratio);
  }

  /** Registers {@code fused-lasso}. */
  public static final class Factory extends SimpleProvider<Regularizer> {
    /** Called by the service loader. */
    public Factory() {
      super(
          Regularizer.KIND,
          NAME,
          "Gives neighbouring columns equal coefficients, as along a spectrum",
          (parameters, context) -> new FusedLasso(parameters.get(L1_RATIO)),
          L1_RATIO);
    }
  }
}
