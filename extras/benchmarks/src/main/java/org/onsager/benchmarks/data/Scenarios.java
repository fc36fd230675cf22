package org.onsager.benchmarks.data;

import java.util.SplittableRandom;
import java.util.random.RandomGenerator;
import org.onsager.algorithms.fit.Samples;
import org.onsager.core.linear.LinearAlgebra;
import org.onsager.core.linear.Matrix;
import org.onsager.core.linear.SparseBuilder;
import org.onsager.core.linear.SparseMatrix;
import org.onsager.core.linear.TableBuilder;
import org.onsager.core.linear.TableMatrix;
import org.onsager.core.linear.Vectors;

/** Data sets of words and of categories, whose columns are fitted unscaled. */
public final class Scenarios {
  private static final int NUMBERS = 5;
  private static final int[] LEVELS = {2, 3, 4, 6, 11, 14, 22, 40, 80, 120};

  private Scenarios() {}

  /**
   * The commoner a word, the likelier it is to matter. The response is as in a {@link Workload}.
   */
  public static Samples text(int rows, int words, boolean binary, long seed) {
    RandomGenerator random = new SplittableRandom(seed);
    Matrix features = Designs.text(rows, words, random);
    double[] truth =
        Vectors.of(words, j -> random.nextDouble() < 60.0 / (10 + j) ? random.nextGaussian() : 0);
    return Labels.noisy(features, truth, binary, random);
  }

  /** Counts of claims, from five numbers and ten categories whose levels have Zipf shares. */
  public static Samples insurance(int rows, long seed) {
    RandomGenerator random = new SplittableRandom(seed);
    SparseBuilder builder = SparseMatrix.builder();
    int columns = 0;
    for (; columns < NUMBERS; columns++) {
      for (int i = 0; i < rows; i++) {
        builder.add(i, columns, random.nextGaussian());
      }
    }
    for (int levels : LEVELS) {
      double[] cumulative = Designs.zipf(levels, 1);
      for (int i = 0; i < rows; i++) {
        builder.add(i, columns + Designs.draw(cumulative, random), 1);
      }
      columns += levels;
    }
    Matrix features = builder.build(rows, columns);
    double[] links =
        features.times(
            Vectors.scaled(0.2, Vectors.gaussian(columns, random)), LinearAlgebra.portable());
    return Samples.of(
        features, Vectors.of(rows, i -> Labels.count(Math.exp(links[i] - 2), random)));
  }

  /** The {@link #insurance} rows with their categories as codes, as glum too is given them. */
  public static Samples coded(Samples insurance) {
    Matrix features = insurance.features();
    TableBuilder table = TableMatrix.builder(features.rows());
    int column = 0;
    while (column < NUMBERS) {
      table.numbers(features.column(column++));
    }
    for (int levels : LEVELS) {
      int[] codes = new int[features.rows()];
      for (int level = 0; level < levels; level++) {
        Matrix.Entries entries = features.entries(column++);
        for (int k = 0; k < entries.count(); k++) {
          codes[entries.row(k)] = level;
        }
      }
      table.category(codes, levels);
    }
    return Samples.of(table.build(), insurance.labels());
  }
}
