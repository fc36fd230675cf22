package org.onsager.benchmarks.accuracy;

import java.util.Arrays;
import java.util.function.DoubleBinaryOperator;
import java.util.stream.IntStream;
import org.onsager.algorithms.fit.LinearModel;
import org.onsager.algorithms.fit.Samples;
import org.onsager.core.linear.Matrix;
import org.onsager.core.linear.Vectors;

/** Mean errors of a model. */
public final class Scores {
  private Scores() {}

  /** Mean max(0, 1 − yz) + λ‖x‖²/2. */
  public static double hingeObjective(Samples samples, double lambda, LinearModel model) {
    return mean(
            links(samples.features(), model), samples.labels(), (z, y) -> Math.max(0, 1 - y * z))
        + lambda / 2 * Arrays.stream(model.coefficients()).map(x -> x * x).sum();
  }

  /** Mean e^z − yz, plus λ times the elastic net. */
  public static double poissonObjective(
      Samples samples, double lambda, double l1Ratio, LinearModel model) {
    return mean(links(samples.features(), model), samples.labels(), (z, y) -> Math.exp(z) - y * z)
        + lambda
            * Arrays.stream(model.coefficients())
                .map(x -> l1Ratio * Math.abs(x) + (1 - l1Ratio) * x * x / 2)
                .sum();
  }

  /** The mean logistic loss, or the mean squared error. */
  public static double testError(Samples test, boolean logistic, LinearModel model) {
    double[] links = links(test.features(), model);
    return logistic
        ? mean(links, test.labels(), (z, y) -> Math.log1p(Math.exp(-y * z)))
        : squaredError(links, test.labels());
  }

  public static double squaredError(double[] predictions, double[] labels) {
    return mean(predictions, labels, (z, y) -> (z - y) * (z - y));
  }

  private static double mean(double[] links, double[] labels, DoubleBinaryOperator error) {
    return IntStream.range(0, labels.length)
            .mapToDouble(i -> error.applyAsDouble(links[i], labels[i]))
            .sum()
        / labels.length;
  }

  /** A x + b. The columns of a workload are zero wherever they store nothing. */
  static double[] links(Matrix features, LinearModel model) {
    double[] links = Vectors.filled(features.rows(), model.intercept());
    for (int j = 0; j < features.columns(); j++) {
      double coefficient = model.coefficients()[j];
      if (coefficient != 0) {
        Matrix.Entries column = features.entries(j);
        for (int k = 0; k < column.count(); k++) {
          links[column.row(k)] += coefficient * column.value(k);
        }
      }
    }
    return links;
  }
}
