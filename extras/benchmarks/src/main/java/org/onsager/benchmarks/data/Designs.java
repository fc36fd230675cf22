package org.onsager.benchmarks.data;

import java.util.Arrays;
import java.util.random.RandomGenerator;
import java.util.stream.Stream;
import org.onsager.core.InvalidInputException;
import org.onsager.core.linear.DenseMatrix;
import org.onsager.core.linear.LinearAlgebra;
import org.onsager.core.linear.Matrix;
import org.onsager.core.linear.SparseBuilder;
import org.onsager.core.linear.SparseMatrix;
import org.onsager.core.linear.Vectors;

/** The matrices of the workloads. The dense ones have standardised columns. */
public final class Designs {
  private static final double CORRELATION = 0.5;
  private static final double CONDITION = 1000;

  private Designs() {}

  /** Normal columns, each correlated at 0.5 with the one before. */
  public static Matrix correlated(int rows, int columns, RandomGenerator random) {
    double[][] entries = gaussian(rows, columns, random);
    for (int j = 1; j < columns; j++) {
      entries[j] =
          Vectors.plus(
              Vectors.scaled(Math.sqrt(1 - CORRELATION * CORRELATION), entries[j]),
              CORRELATION,
              entries[j - 1]);
    }
    return standardized(rows, entries);
  }

  /** Haar singular vectors, and singular values that fall geometrically by a factor of 1000. */
  public static Matrix illConditioned(int rows, int columns, RandomGenerator random) {
    if (rows < columns) {
      throw new InvalidInputException(
          "The ill-conditioned matrix needs at least as many rows as columns.");
    }
    LinearAlgebra algebra = LinearAlgebra.best(Runtime.getRuntime().availableProcessors());
    double[][] left = algebra.orthonormalize(gaussian(rows, columns, random));
    Arrays.setAll(left, j -> Vectors.scaled(Math.pow(CONDITION, -j / (columns - 1.0)), left[j]));
    return standardized(
        rows, algebra.product(left, algebra.orthonormalize(gaussian(columns, columns, random))));
  }

  /** Each entry is standard normal with this probability, and otherwise zero. */
  public static Design sparse(double density) {
    return (rows, columns, random) -> {
      SparseBuilder builder = SparseMatrix.builder();
      for (long at = gap(density, random);
          at < (long) rows * columns;
          at += 1 + gap(density, random)) {
        builder.add((int) (at % rows), (int) (at / rows), random.nextGaussian());
      }
      return builder.build(rows, columns);
    };
  }

  /** The number of zeros before the next entry is geometric. */
  private static long gap(double density, RandomGenerator random) {
    return (long) (random.nextExponential() / -Math.log1p(-density));
  }

  private static double[][] gaussian(int rows, int columns, RandomGenerator random) {
    return Stream.generate(() -> Vectors.gaussian(rows, random))
        .limit(columns)
        .toArray(double[][]::new);
  }

  private static Matrix standardized(int rows, double[][] columns) {
    Arrays.setAll(columns, j -> standardized(columns[j]));
    return DenseMatrix.wrapColumns(rows, columns);
  }

  static double[] standardized(double[] values) {
    double mean = Vectors.mean(values);
    double[] centred = Vectors.of(values.length, i -> values[i] - mean);
    return Vectors.scaled(Math.sqrt(values.length) / Vectors.norm(centred), centred);
  }
}
