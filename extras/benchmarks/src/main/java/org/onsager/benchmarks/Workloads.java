package org.onsager.benchmarks;

import java.util.SplittableRandom;
import java.util.random.RandomGenerator;
import org.onsager.algorithms.fit.Samples;
import org.onsager.core.linear.DenseMatrix;
import org.onsager.core.linear.LinearAlgebra;
import org.onsager.core.linear.Vectors;

/** The generated data sets. */
final class Workloads {
  private static final double CORRELATION = 0.5;

  private Workloads() {}

  /**
   * 10,000 rows of 1,000 correlated columns; 100 of them make the response, with a third as much
   * noise.
   */
  static Samples tall(long seed) {
    int rows = 10_000;
    RandomGenerator random = new SplittableRandom(seed);
    double[][] columns = new double[1000][];
    columns[0] = Vectors.gaussian(rows, random);
    for (int j = 1; j < columns.length; j++) {
      double[] fresh =
          Vectors.scaled(Math.sqrt(1 - CORRELATION * CORRELATION), Vectors.gaussian(rows, random));
      columns[j] = Vectors.plus(fresh, CORRELATION, columns[j - 1]);
    }
    double[] truth = new double[columns.length];
    random
        .ints(0, columns.length)
        .distinct()
        .limit(100)
        .forEach(j -> truth[j] = random.nextGaussian());
    DenseMatrix features = DenseMatrix.wrapColumns(rows, columns);
    double[] signal = features.times(truth, LinearAlgebra.portable());
    double[] unitSignal = Vectors.scaled(Math.sqrt(rows) / Vectors.norm(signal), signal);
    return Samples.of(features, Vectors.plus(unitSignal, 1.0 / 3, Vectors.gaussian(rows, random)));
  }
}
