package org.onsager.benchmarks.accuracy;

import java.util.List;
import java.util.stream.IntStream;
import org.onsager.algorithms.fit.LinearModel;
import org.onsager.algorithms.fit.Samples;
import org.onsager.core.linear.Matrix;
import org.onsager.core.linear.Vectors;

/**
 * The optimality (KKT) conditions of mean loss + λ Σⱼ sⱼ|xⱼ| with a free intercept, where sⱼ is
 * column j's standard deviation. With gⱼ the gradient along the standardised column, gⱼ = −λ·sign
 * xⱼ where xⱼ ≠ 0, and |gⱼ| ≤ λ elsewhere.
 */
public final class LassoConditions {
  private static final int PATH_LENGTH = 100;

  private final Matrix features;
  private final double[] labels;
  private final boolean logistic;
  private final boolean intercept;
  private final double[] means;
  private final double[] deviations;

  /** The loss is logistic with labels ±1, or half the squared error. */
  public LassoConditions(Samples samples, boolean logistic) {
    this(samples, logistic, true, true);
  }

  /**
   * Unless the columns are scaled, each sⱼ is 1. Only unscaled ones may go without an intercept.
   */
  public LassoConditions(Samples samples, boolean logistic, boolean scaled, boolean intercept) {
    this.intercept = intercept;
    this.features = samples.features();
    this.labels = samples.labels();
    this.logistic = logistic;
    double[] shares = Vectors.filled(labels.length, 1.0 / labels.length);
    this.means =
        Vectors.of(features.columns(), j -> intercept ? dot(features.entries(j), shares) : 0);
    this.deviations =
        Vectors.of(
            features.columns(),
            j -> scaled ? deviation(features.entries(j), means[j], shares.length) : 1);
  }

  /** From the least λ that zeroes every coefficient down to 1e-3 of it, or 1e-2 for wide data. */
  public double[] grid() {
    double mean = intercept ? Vectors.mean(labels) : 0;
    double constant = logistic ? Math.log((1 + mean) / (1 - mean)) : mean;
    double top = Vectors.largest(gradient(slopes(Vectors.filled(labels.length, constant))));
    double depth = features.columns() > features.rows() ? 1e-2 : 1e-3;
    return Vectors.of(PATH_LENGTH, k -> top * Math.pow(depth, k / (PATH_LENGTH - 1.0)));
  }

  /** The worst violation along a path, divided by λ; infinite if a model is missing. */
  public double worstViolation(double[] lambdas, List<LinearModel> models) {
    if (models.size() != lambdas.length) {
      return Double.POSITIVE_INFINITY;
    }
    return IntStream.range(0, lambdas.length)
        .parallel()
        .mapToDouble(k -> violation(lambdas[k], models.get(k)) / lambdas[k])
        .max()
        .orElseThrow();
  }

  private double violation(double lambda, LinearModel model) {
    double[] slopes = slopes(Scores.links(features, model));
    double[] gradient = gradient(slopes);
    double worst = intercept ? Math.abs(Vectors.sum(slopes)) : 0;
    for (int j = 0; j < gradient.length; j++) {
      double x = model.coefficients()[j];
      worst =
          Math.max(
              worst,
              x == 0
                  ? Math.abs(gradient[j]) - lambda
                  : Math.abs(gradient[j] + lambda * Math.signum(x)));
    }
    return worst;
  }

  private double[] slopes(double[] z) {
    double[] y = labels;
    return Vectors.of(
        y.length, i -> (logistic ? -y[i] / (1 + Math.exp(y[i] * z[i])) : z[i] - y[i]) / y.length);
  }

  private double[] gradient(double[] slopes) {
    double total = Vectors.sum(slopes);
    return Vectors.of(
        means.length,
        j ->
            deviations[j] == 0
                ? 0
                : (dot(features.entries(j), slopes) - means[j] * total) / deviations[j]);
  }

  private static double dot(Matrix.Entries column, double[] values) {
    double sum = 0;
    for (int k = 0; k < column.count(); k++) {
      sum += column.value(k) * values[column.row(k)];
    }
    return sum;
  }

  private static double deviation(Matrix.Entries column, double mean, int rows) {
    double squares = (rows - column.count()) * mean * mean;
    for (int k = 0; k < column.count(); k++) {
      squares += (column.value(k) - mean) * (column.value(k) - mean);
    }
    return Math.sqrt(squares / rows);
  }
}
