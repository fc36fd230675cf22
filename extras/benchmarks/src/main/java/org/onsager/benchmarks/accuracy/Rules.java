package org.onsager.benchmarks.accuracy;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.onsager.algorithms.fit.LinearModel;
import org.onsager.algorithms.fit.Samples;
import org.onsager.benchmarks.data.Models;
import org.onsager.benchmarks.data.TheoryPoint;
import org.onsager.core.linear.Vectors;

/** The accuracy rule of each kind of task. */
public final class Rules {
  private Rules() {}

  /** For the models of a lasso at these λ. */
  public static Rule optimal(Samples samples, boolean logistic, double... lambdas) {
    return optimal(samples, new LassoConditions(samples, logistic), lambdas);
  }

  /** The same under given conditions. */
  public static Rule optimal(Samples samples, LassoConditions conditions, double... lambdas) {
    return Rule.atMost(
        1e-4, "KKT/λ", 2, answer -> conditions.worstViolation(lambdas, models(answer, samples)));
  }

  /** For one model, whose objective must be as low as the peer's but for rounding. */
  public static Rule hingeObjective(Samples samples, double lambda) {
    return Rule.besidePeer(
        1 + 1e-12,
        "objective",
        8,
        answer -> Scores.hingeObjective(samples, lambda, models(answer, samples).get(0)));
  }

  /**
   * For Poisson models at these λ, whose mean objective must be as low as the peer's but for
   * rounding.
   */
  public static Rule poissonObjective(Samples samples, double l1Ratio, double... lambdas) {
    return Rule.besidePeer(
        1 + 1e-12,
        "objective",
        9,
        answer -> {
          List<LinearModel> models = models(answer, samples);
          return Vectors.mean(
              Vectors.of(
                  lambdas.length,
                  k -> Scores.poissonObjective(samples, lambdas[k], l1Ratio, models.get(k))));
        });
  }

  /** For one model, whose error on fresh rows must be within 1% of the peer's. */
  public static Rule testError(Samples test, boolean logistic) {
    return Rule.besidePeer(
        1.01,
        "test error",
        4,
        answer -> Scores.testError(test, logistic, models(answer, test).get(0)));
  }

  /** For predictions of these labels. */
  public static Rule predictions(double[] labels, double limit) {
    return Rule.atMost(limit, "test error", 4, answer -> Scores.squaredError(answer, labels));
  }

  /** For the mse of one trial. Its sampling error falls as 1/√N; 3% is allowed at a million. */
  public static Rule simulated(double expected, int size) {
    return Rule.atMost(
        30 / Math.sqrt(size), "mse off by", 2, answer -> Math.abs(answer[0] / expected - 1));
  }

  /** For the images of two unit vectors, one after the other, under matrices that keep lengths. */
  public static Rule isometries(int firstLength) {
    return Rule.atMost(
        1e-10,
        "length off by",
        1,
        answer ->
            Math.max(
                Math.abs(Vectors.norm(Arrays.copyOf(answer, firstLength)) - 1),
                Math.abs(
                    Vectors.norm(Arrays.copyOfRange(answer, firstLength, answer.length)) - 1)));
  }

  /** For the observables of these points, to the table's 1e-6 relative or 1e-8 absolute. */
  public static Rule table(List<TheoryPoint> points) {
    double[] expected =
        points.stream().flatMapToDouble(point -> Arrays.stream(point.expected())).toArray();
    return Rule.atMost(
        1e-6,
        "relative error",
        2,
        answer ->
            IntStream.range(0, expected.length)
                .mapToDouble(
                    k -> Math.abs(answer[k] - expected[k]) / Math.max(Math.abs(expected[k]), 1e-2))
                .max()
                .orElseThrow());
  }

  private static List<LinearModel> models(double[] answer, Samples samples) {
    return Models.parse(answer, samples.features().columns());
  }
}
