package org.onsager.benchmarks;

import java.util.List;
import java.util.function.DoubleBinaryOperator;
import java.util.stream.IntStream;
import org.onsager.algorithms.fit.LinearModel;
import org.onsager.algorithms.fit.Samples;
import org.onsager.core.linear.LinearAlgebra;
import org.onsager.core.linear.Vectors;

/** Judges models by plain loops of its own, so that no solver marks its own work. */
final class Accuracy {
  private Accuracy() {}

  /** The worst violation of the lasso's optimality conditions along a path, divided by λ. */
  static double kkt(Samples samples, boolean logistic, double[] lambdas, List<LinearModel> models) {
    if (models.size() != lambdas.length) {
      return Double.POSITIVE_INFINITY;
    }
    LinearAlgebra plain = LinearAlgebra.portable();
    double[] y = samples.labels();
    return IntStream.range(0, lambdas.length)
        .parallel()
        .mapToDouble(
            k -> {
              double[] z = models.get(k).link(samples.features(), plain);
              double[] slopes =
                  Vectors.of(
                      y.length,
                      i ->
                          (logistic ? -y[i] / (1 + Math.exp(y[i] * z[i])) : z[i] - y[i])
                              / y.length);
              double[] gradient = samples.features().transposeTimes(slopes, plain);
              double[] x = models.get(k).coefficients();
              double worst =
                  Vectors.largest(
                      Vectors.of(
                          x.length,
                          j ->
                              x[j] == 0
                                  ? Math.max(0, Math.abs(gradient[j]) - lambdas[k])
                                  : gradient[j] + lambdas[k] * Math.signum(x[j])));
              return Math.max(worst, Math.abs(Vectors.sum(slopes))) / lambdas[k];
            })
        .max()
        .orElseThrow();
  }

  static double hingeObjective(Samples samples, double lambda, LinearModel model) {
    return mean(samples, model, (z, y) -> Math.max(0, 1 - y * z))
        + lambda / 2 * Math.pow(Vectors.norm(model.coefficients()), 2);
  }

  /** The mean logistic loss, or the mean squared error. */
  static double testError(Samples test, boolean logistic, LinearModel model) {
    return mean(test, model, (z, y) -> logistic ? Math.log1p(Math.exp(-y * z)) : (z - y) * (z - y));
  }

  private static double mean(Samples samples, LinearModel model, DoubleBinaryOperator error) {
    double[] links = model.link(samples.features(), LinearAlgebra.portable());
    return Vectors.mean(
        Vectors.of(links.length, i -> error.applyAsDouble(links[i], samples.labels()[i])));
  }
}
