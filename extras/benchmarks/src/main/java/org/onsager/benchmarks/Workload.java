package org.onsager.benchmarks;

import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.random.RandomGenerator;
import java.util.stream.Stream;
import org.onsager.algorithms.fit.Samples;
import org.onsager.core.linear.DenseMatrix;
import org.onsager.core.linear.LinearAlgebra;
import org.onsager.core.linear.Vectors;

/**
 * A generated data set with standardised columns. Some columns make a signal of unit variance, and
 * the response is that plus a third as much noise, or its sign.
 */
enum Workload {
  TALL(10_000, 1000, 100, false),
  WIDE(500, 20_000, 50, false),
  ILL(2000, 1000, 300, false),
  LOGISTIC(5000, 1000, 100, true),
  SVM(4000, 1000, 1000, true);

  private static final double CORRELATION = 0.5;
  private static final double CONDITION = 1000;

  private final int rows;
  private final int columns;
  private final int relevant;
  private final boolean binary;

  Workload(int rows, int columns, int relevant, boolean binary) {
    this.rows = rows;
    this.columns = columns;
    this.relevant = relevant;
    this.binary = binary;
  }

  boolean isBinary() {
    return binary;
  }

  Samples training(long seed, LinearAlgebra algebra) {
    return draw(seed, seed + 1, algebra);
  }

  /** Fresh rows with the same true coefficients. */
  Samples test(long seed, LinearAlgebra algebra) {
    return draw(seed, seed + 2, algebra);
  }

  private Samples draw(long truthSeed, long rowSeed, LinearAlgebra algebra) {
    RandomGenerator chooser = new SplittableRandom(truthSeed);
    double[] truth = new double[columns];
    chooser
        .ints(0, columns)
        .distinct()
        .limit(relevant)
        .forEach(j -> truth[j] = chooser.nextGaussian());
    RandomGenerator random = new SplittableRandom(rowSeed);
    double[][] entries = this == ILL ? illConditioned(random, algebra) : correlated(random);
    DenseMatrix features =
        DenseMatrix.wrapColumns(
            rows, Arrays.stream(entries).map(Workload::standardized).toArray(double[][]::new));
    double[] response =
        Vectors.plus(
            standardized(features.times(truth, algebra)), 1.0 / 3, Vectors.gaussian(rows, random));
    return Samples.of(
        features,
        binary ? Arrays.stream(response).map(value -> value > 0 ? 1 : -1).toArray() : response);
  }

  private double[][] correlated(RandomGenerator random) {
    double[][] entries = gaussian(rows, random);
    for (int j = 1; j < columns; j++) {
      entries[j] =
          Vectors.plus(
              Vectors.scaled(Math.sqrt(1 - CORRELATION * CORRELATION), entries[j]),
              CORRELATION,
              entries[j - 1]);
    }
    return entries;
  }

  private double[][] illConditioned(RandomGenerator random, LinearAlgebra algebra) {
    double[][] left = algebra.orthonormalize(gaussian(rows, random));
    Arrays.setAll(left, j -> Vectors.scaled(Math.pow(CONDITION, -j / (columns - 1.0)), left[j]));
    return algebra.product(left, algebra.orthonormalize(gaussian(columns, random)));
  }

  private double[][] gaussian(int length, RandomGenerator random) {
    return Stream.generate(() -> Vectors.gaussian(length, random))
        .limit(columns)
        .toArray(double[][]::new);
  }

  private static double[] standardized(double[] values) {
    double[] centred =
        Vectors.plus(values, -Vectors.mean(values), Vectors.filled(values.length, 1));
    return Vectors.scaled(Math.sqrt(values.length) / Vectors.norm(centred), centred);
  }
}
