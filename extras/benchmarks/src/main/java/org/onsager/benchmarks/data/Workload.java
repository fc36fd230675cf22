package org.onsager.benchmarks.data;

import java.util.SplittableRandom;
import java.util.random.RandomGenerator;
import org.onsager.algorithms.fit.Samples;
import org.onsager.core.linear.Matrix;

/**
 * A generated data set. Some columns, with normal coefficients, make a signal of unit variance. The
 * response is that plus a third as much noise, or if binary its sign.
 *
 * @param relevant how many columns make the signal
 */
public record Workload(Design design, int rows, int columns, int relevant, boolean binary) {
  public static final Workload TALL = new Workload(Designs::correlated, 10_000, 1000, 100, false);
  public static final Workload WIDE = new Workload(Designs::correlated, 500, 20_000, 50, false);
  public static final Workload ILL = new Workload(Designs::illConditioned, 2000, 1000, 300, false);
  public static final Workload LOGISTIC = new Workload(Designs::correlated, 5000, 1000, 100, true);
  public static final Workload SVM = new Workload(Designs::correlated, 4000, 1000, 1000, true);
  public static final Workload SPARSE =
      new Workload(Designs.sparse(0.001), 20_000, 50_000, 5000, true);

  /** The same share of the columns stays relevant. */
  public Workload scaled(double rowFactor, double columnFactor) {
    return new Workload(
        design,
        times(rows, rowFactor),
        times(columns, columnFactor),
        times(relevant, columnFactor),
        binary);
  }

  private static int times(int count, double factor) {
    return Math.max(2, Math.toIntExact(Math.round(count * factor)));
  }

  public Samples training(long seed) {
    return draw(seed, seed + 1);
  }

  /** Fresh rows with the same true coefficients. */
  public Samples test(long seed) {
    return draw(seed, seed + 2);
  }

  private Samples draw(long truthSeed, long rowSeed) {
    RandomGenerator chooser = new SplittableRandom(truthSeed);
    double[] truth = new double[columns];
    chooser
        .ints(0, columns)
        .distinct()
        .limit(relevant)
        .forEach(j -> truth[j] = chooser.nextGaussian());
    RandomGenerator random = new SplittableRandom(rowSeed);
    Matrix features = design.draw(rows, columns, random);
    return Labels.noisy(features, truth, binary, random);
  }
}
