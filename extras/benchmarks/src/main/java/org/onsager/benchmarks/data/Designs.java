package org.onsager.benchmarks.data;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.random.RandomGenerator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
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

  /** Rows of 90 words with Zipf frequencies, as tf-idf weights of unit length. */
  public static Matrix text(int rows, int words, RandomGenerator random) {
    double[] cumulative = zipf(words, 10);
    List<Map<Integer, Long>> counts =
        Stream.generate(
                () ->
                    IntStream.range(0, 90)
                        .mapToObj(k -> draw(cumulative, random))
                        .collect(Collectors.groupingBy(word -> word, Collectors.counting())))
            .limit(rows)
            .toList();
    int[] documents = new int[words];
    counts.forEach(row -> row.keySet().forEach(word -> documents[word]++));
    SparseBuilder builder = SparseMatrix.builder();
    for (int i = 0; i < rows; i++) {
      Map<Integer, Long> row = counts.get(i);
      int[] used = row.keySet().stream().mapToInt(word -> word).toArray();
      double[] weights =
          Vectors.of(
              used.length,
              k ->
                  row.getOrDefault(used[k], 0L)
                      * (1 + Math.log((1.0 + rows) / (1 + documents[used[k]]))));
      double length = Vectors.norm(weights);
      for (int k = 0; k < used.length; k++) {
        builder.add(i, used[k], weights[k] / length);
      }
    }
    return builder.build(rows, words);
  }

  /** The running totals of the frequencies 1/first, 1/(first + 1) and so on. */
  static double[] zipf(int count, int first) {
    double[] cumulative = Vectors.of(count, k -> 1.0 / (first + k));
    Arrays.parallelPrefix(cumulative, Double::sum);
    return cumulative;
  }

  static int draw(double[] cumulative, RandomGenerator random) {
    int found =
        Arrays.binarySearch(cumulative, random.nextDouble() * cumulative[cumulative.length - 1]);
    return found < 0 ? -found - 1 : found;
  }
}
