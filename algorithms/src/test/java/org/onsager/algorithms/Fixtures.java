package org.onsager.algorithms;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.onsager.algorithms.fit.Estimator;
import org.onsager.algorithms.fit.Samples;
import org.onsager.core.function.Loss;
import org.onsager.core.function.Regularizer;
import org.onsager.core.linear.DenseMatrix;
import org.onsager.core.linear.LinearAlgebra;
import org.onsager.core.linear.Matrix;
import org.onsager.core.linear.SparseBuilder;
import org.onsager.core.linear.SparseMatrix;
import org.onsager.core.linear.Vectors;
import org.onsager.core.plugin.Catalogue;
import org.onsager.core.plugin.Context;
import org.onsager.core.plugin.Provider;
import org.onsager.core.solver.Solver;

/** Data and plugins for the tests of this module. */
public final class Fixtures {
  public static final Path ROOT = Path.of(System.getProperty("onsager.root"));
  public static final LinearAlgebra ALGEBRA = LinearAlgebra.best(2);
  public static final Context CONTEXT = new Context(Catalogue.load(), ALGEBRA);

  private Fixtures() {}

  public static Loss loss(String spec) {
    return CONTEXT.create(Loss.KIND, spec);
  }

  public static Regularizer penalty(String spec) {
    return CONTEXT.create(Regularizer.KIND, spec);
  }

  public static Solver solver(String spec) {
    return CONTEXT.create(Solver.KIND, spec);
  }

  public static Estimator estimator(String loss, String penalty, String solver) {
    return new Estimator(loss(loss), penalty(penalty), solver(solver), ALGEBRA);
  }

  public static List<String> lines(Path file) {
    try {
      return Files.readAllLines(file);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /**
   * A clean data file whose last column is the target. The test is skipped if it is not at hand.
   */
  public static Samples data(String name) {
    Path reference = ROOT.resolve("reference").resolve(name);
    Path file = Files.exists(reference) ? reference : ROOT.resolve("examples/data").resolve(name);
    if (!Files.exists(file)) {
      file = Path.of(System.getProperty("onsager.data")).resolve(name);
      assumeTrue(
          Files.exists(file) || Boolean.getBoolean("onsager.data.required"),
          name + " is not at hand");
    }
    return name.endsWith(".libsvm") ? libsvm(lines(file)) : csv(lines(file));
  }

  private static Samples csv(List<String> lines) {
    double[][] rows =
        lines.stream()
            .skip(1)
            .map(
                line ->
                    Arrays.stream(line.split(",", -1)).mapToDouble(Double::parseDouble).toArray())
            .toArray(double[][]::new);
    DenseMatrix table = DenseMatrix.ofRows(rows);
    int last = table.columns() - 1;
    return Samples.of(table.selectColumns(IntStream.range(0, last).toArray()), table.column(last));
  }

  private static Samples libsvm(List<String> lines) {
    SparseBuilder builder = SparseMatrix.builder();
    double[] labels = new double[lines.size()];
    int width = 0;
    for (int i = 0; i < labels.length; i++) {
      String[] words = lines.get(i).strip().split("[ :]", -1);
      labels[i] = Double.parseDouble(words[0]);
      for (int k = 1; k < words.length; k += 2) {
        width = Math.max(width, Integer.parseInt(words[k]));
        builder.add(i, Integer.parseInt(words[k]) - 1, Double.parseDouble(words[k + 1]));
      }
    }
    return Samples.of(builder.build(labels.length, width), labels);
  }

  public static String example(Provider<Loss> loss) {
    return loss.examples(CONTEXT).get(0).toString();
  }

  /** The samples with labels that the loss accepts: classes split at the mean, or counts. */
  public static Samples labelledFor(Loss loss, Samples samples) {
    double mean = Vectors.mean(samples.labels());
    double[] labels =
        Arrays.stream(samples.labels())
            .map(
                label ->
                    switch (loss.labels()) {
                      case REAL -> label;
                      case NON_NEGATIVE -> Math.rint(Math.abs(label));
                      case BINARY -> label > mean ? 1 : -1;
                      case POSITIVE -> 0.1 + Math.abs(label);
                      case PROPORTION -> Math.rint(4 / (1 + Math.exp(mean - label))) / 4;
                    })
            .toArray();
    return new Samples(samples.features(), labels, samples.weights(), samples.offsets());
  }

  /** Correlated columns, of which a share is filled, and a noisy linear response. */
  public static Samples synthetic(int rows, int columns, double filled, long seed) {
    SplittableRandom random = new SplittableRandom(seed);
    SparseBuilder builder = SparseMatrix.builder();
    double[] labels = new double[rows];
    for (int i = 0; i < rows; i++) {
      double latent = random.nextGaussian();
      labels[i] = 1 + random.nextGaussian();
      for (int j = 0; j < columns; j++) {
        latent = 0.6 * latent + 0.8 * random.nextGaussian();
        double value = random.nextDouble() < filled ? latent + 0.5 : 0;
        builder.add(i, j, value);
        labels[i] += j % 3 == 0 && j < 30 ? value * (j % 2 == 0 ? 1 : -0.5) : 0;
      }
    }
    Matrix sparse = builder.build(rows, columns);
    return Samples.of(filled < 1 ? sparse : dense(sparse), labels);
  }

  public static DenseMatrix dense(Matrix matrix) {
    return DenseMatrix.wrapColumns(
        matrix.rows(),
        IntStream.range(0, matrix.columns()).mapToObj(matrix::column).toArray(double[][]::new));
  }
}
