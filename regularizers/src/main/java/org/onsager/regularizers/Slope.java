package org.onsager.regularizers;

import java.util.Arrays;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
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
import org.onsager.scorer.expression.Expression;

/**
 * SLOPE, the sorted ℓ₁ norm: F(x) = Σₖ wₖ|x|₍ₖ₎, where the k-th largest of p sizes has the weight
 * wₖ = Φ⁻¹(1 − qk/2p) of Benjamini and Hochberg's test; q is {@code fdr}.
 */
public final class Slope extends PiecewiseQuadraticRegularizer implements BlockRegularizer {
  private static final String NAME = "slope";
  private static final Parameter<Double> FDR =
      Parameter.number("fdr", "the false discovery rate that sets the weights", Range.open(0, 1))
          .withDefault(0.1);
  private static final Expression NORMAL = Expression.parse("normal(x)");

  /** Below this the normal tail underflows on the way to its quantile. */
  private static final double MIN_TAIL = 1e-300;

  private final double fdr;

  /** By the size of the block. They cost more than a proximal map does. */
  private final Map<Integer, double[]> weights = new ConcurrentHashMap<>();

  /** Takes the false discovery rate, between 0 and 1. */
  public Slope(double fdr) {
    super(lasso(upperQuantile(FDR.check(fdr) / 2)));
    this.fdr = fdr;
  }

  private static PiecewiseQuadratic lasso(double weight) {
    return PiecewiseQuadratic.of(Piece.linear(-weight, 0)).then(0, Piece.linear(weight, 0));
  }

  /** Newton's method on log Φ(−z), which is concave, so from above the root z falls to it. */
  private static double upperQuantile(double tail) {
    double goal = Math.log(Math.max(MIN_TAIL, tail));
    double z = Math.sqrt(-2 * goal);
    while (true) {
      double beyond = NORMAL.applyAsDouble(-z);
      double density = Math.exp(-z * z / 2) / Math.sqrt(2 * Math.PI);
      double fall = (goal - Math.log(beyond)) * beyond / density;
      z -= fall;
      if (!(fall > 1e-9)) {
        return Math.max(z, Double.MIN_NORMAL);
      }
    }
  }

  private double[] weights(int size) {
    return weights.computeIfAbsent(
        size, p -> Vectors.of(p, k -> upperQuantile(fdr * (k + 1) / (2.0 * p))));
  }

  /** The entries whose size is above a floor, from the largest down. */
  private static int[] ranked(double[] block, double floor) {
    int[] above = Vectors.where(block.length, j -> Math.abs(block[j]) > floor);
    return Vectors.select(
        above, Vectors.order(Vectors.of(above.length, k -> -Math.abs(block[above[k]]))));
  }

  @Override
  public double value(double[] block) {
    double[] weight = weights(block.length);
    int[] order = ranked(block, 0);
    return Vectors.sum(Vectors.of(order.length, k -> weight[k] * Math.abs(block[order[k]])));
  }

  /** Takes each rank's weight off its size, and pools neighbours until the sizes fall again. */
  @Override
  public double[] prox(double[] point, double step) {
    double[] weight = weights(point.length);
    // What the least weight takes to 0 stays there, so it need not be sorted.
    int[] order = ranked(point, step * weight[point.length - 1]);
    double[] sums = new double[order.length];
    int[] counts = new int[order.length];
    int top = -1;
    for (int k = 0; k < order.length; k++) {
      sums[++top] = Math.abs(point[order[k]]) - step * weight[k];
      counts[top] = 1;
      for (; top > 0 && sums[top] / counts[top] >= sums[top - 1] / counts[top - 1]; top--) {
        sums[top - 1] += sums[top];
        counts[top - 1] += counts[top];
      }
    }
    double[] shrunk = new double[point.length];
    for (int pool = 0, k = 0; pool <= top && sums[pool] > 0; pool++) {
      for (int end = k + counts[pool]; k < end; k++) {
        shrunk[order[k]] = Math.copySign(sums[pool] / counts[pool], point[order[k]]);
      }
    }
    return shrunk;
  }

  /** Entries of one size share the mean of their ranks' weights. */
  @Override
  public double[] gradient(double[] block) {
    double[] weight = weights(block.length);
    int[] order = ranked(block, 0);
    double[] gradient = new double[block.length];
    for (int k = 0, end = 0; k < order.length; ) {
      while (end < order.length && Math.abs(block[order[end]]) == Math.abs(block[order[k]])) {
        end++;
      }
      double mean = Vectors.mean(Arrays.copyOfRange(weight, k, end));
      for (; k < end; k++) {
        gradient[order[k]] = Math.copySign(mean, block[order[k]]);
      }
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
    int[] order = ranked(block, 0);
    int[] clusters = new int[block.length];
    for (int k = 0; k < order.length; k++) {
      boolean tied = k > 0 && Math.abs(block[order[k]]) == Math.abs(block[order[k - 1]]);
      clusters[order[k]] = tied ? clusters[order[k - 1]] : k + 1;
    }
    return Optional.of(clusters);
  }

  /** Neighbouring weights are nearly equal, so a tie holds only weakly. */
  @Override
  public boolean hasStableTies() {
    return false;
  }

  @Override
  public Span span() {
    return Span.ALL;
  }

  @Override
  public Spec spec() {
    return Spec.of(NAME).with(FDR, fdr);
  }

  /** Registers {@code slope}. */
  public static final class Factory extends SimpleProvider<Regularizer> {
    /** Called by the service loader. */
    public Factory() {
      super(
          Regularizer.KIND,
          NAME,
          "A lasso whose weights fall with a coefficient's rank, to limit false discoveries",
          (parameters, context) -> new Slope(parameters.get(FDR)),
          FDR);
    }
  }
}
