package org.onsager.algorithms.fit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.onsager.algorithms.Fixtures;
import org.onsager.algorithms.filter.Tikhonov;
import org.onsager.algorithms.kernel.GaussianKernel;
import org.onsager.core.linear.Matrix;
import org.onsager.core.linear.Vectors;
import org.onsager.core.solver.Control;
import org.onsager.core.solver.Problem;

/** Each conversion in the manual, against what glmnet and scikit-learn predict. */
class ConversionsTest {
  private static final Samples DIABETES = Fixtures.data("diabetes.csv");
  private static final Samples WDBC =
      Fixtures.labelledFor(Fixtures.loss("logistic"), Fixtures.data("wdbc.csv"));

  private static Estimator auto(String loss, String penalty) {
    return Fixtures.estimator(loss, penalty, "auto");
  }

  private static void assertPredicts(String peer, Predictor model, Samples samples) {
    String row =
        Fixtures.lines(Fixtures.ROOT.resolve("reference/conversions.csv")).stream()
            .filter(line -> line.startsWith(peer + ","))
            .findFirst()
            .orElseThrow();
    double[] expected =
        Arrays.stream(row.split(",", -1)).skip(1).mapToDouble(Double::parseDouble).toArray();
    double[] found =
        Vectors.select(model.link(samples.features(), Fixtures.ALGEBRA), new int[] {0, 19, 99});
    for (int k = 0; k < found.length; k++) {
      assertThat(found[k])
          .as(peer)
          .isCloseTo(expected[k], within(1e-5 * Math.max(1, Math.abs(expected[k]))));
    }
  }

  private static void assertPredicts(
      String peer, Estimator estimator, Samples samples, double lambda) {
    assertPredicts(peer, estimator.fit(samples, lambda).model(), samples);
  }

  /** glmnet(x, y, alpha, lambda = 2). */
  @ParameterizedTest
  @CsvSource({"glmnet-lasso, 1", "glmnet-ridge, 0", "glmnet-elastic-net, 0.3"})
  void glmnetDividesItsGaussianRidgeTermByTheResponsesDeviation(String peer, double alpha) {
    double mean = Vectors.mean(DIABETES.labels());
    double deviation =
        Math.sqrt(
            Arrays.stream(DIABETES.labels())
                .map(y -> (y - mean) * (y - mean))
                .average()
                .orElseThrow());
    double factor = alpha + (1 - alpha) / deviation;
    assertPredicts(
        peer, auto("squared", "elastic-net:l1-ratio=" + alpha / factor), DIABETES, 2 * factor);
  }

  /** With alpha = 0.3, and lambda = 0.02 for "binomial" and 2 for "poisson". */
  @Test
  void glmnetsOtherFamiliesCarryOver() {
    assertPredicts("glmnet-binomial", auto("logistic", "elastic-net:l1-ratio=0.3"), WDBC, 0.02);
    assertPredicts("glmnet-poisson", auto("poisson", "elastic-net:l1-ratio=0.3"), DIABETES, 2);
  }

  /** With lambda = 2 and a penalty.factor of 0 for the first two of ten columns. */
  @Test
  void glmnetRescalesItsPenaltyFactors() {
    assertPredicts(
        "glmnet-factor",
        auto("squared", "lasso").withPenaltyFactors(Vectors.of(10, j -> j < 2 ? 0 : 1)),
        DIABETES,
        2 * 10.0 / 8);
  }

  /**
   * Lasso(2), ElasticNet(2, l1_ratio=0.3), Ridge(200), QuantileRegressor(quantile=0.8, alpha=0.05).
   */
  @Test
  void scikitLearnsRegressionsDoNotStandardise() {
    assertPredicts(
        "sklearn-lasso", auto("squared", "lasso").withStandardization(false), DIABETES, 2);
    assertPredicts(
        "sklearn-elastic-net",
        auto("squared", "elastic-net:l1-ratio=0.3").withStandardization(false),
        DIABETES,
        2);
    assertPredicts(
        "sklearn-ridge",
        auto("squared", "ridge").withStandardization(false),
        DIABETES,
        200.0 / DIABETES.rows());
    assertPredicts(
        "sklearn-quantile",
        auto("quantile:level=0.8", "lasso").withStandardization(false),
        DIABETES,
        0.05);
  }

  /**
   * After a StandardScaler: LogisticRegression and a linear SVC with C = 0.1, and
   * PoissonRegressor(2).
   */
  @Test
  void aStandardScalerIsTheDefaultHere() {
    double lambda = 1 / (0.1 * WDBC.rows());
    assertPredicts("sklearn-logistic", auto("logistic", "ridge"), WDBC, lambda);
    assertPredicts(
        "sklearn-logistic-elastic-net", auto("logistic", "elastic-net:l1-ratio=0.3"), WDBC, lambda);
    assertPredicts("sklearn-svc", auto("hinge", "ridge"), WDBC, lambda);
    assertPredicts("sklearn-poisson", auto("poisson", "ridge"), DIABETES, 2);
  }

  /** KernelRidge(alpha=2, kernel="rbf", gamma=1e-4). */
  @Test
  void kernelRidgeIsTheTikhonovFilter() {
    FilterOptions options =
        FilterOptions.DEFAULT
            .withKernel(new GaussianKernel(1 / Math.sqrt(2e-4)))
            .withIntercept(false)
            .withStandardization(false);
    assertPredicts(
        "sklearn-kernel-ridge",
        new FilterEstimator(new Tikhonov(), Fixtures.loss("squared"), options, Fixtures.ALGEBRA)
            .fitLambda(DIABETES, 2.0 / DIABETES.rows())
            .model(),
        DIABETES);
  }

  /** The columns get exactly the mean 0 and variance 1/N that they have in the limit. */
  @ParameterizedTest
  @ValueSource(strings = {"ridge", "lasso"})
  void theTheorysLambdaHasItsOwnScale(String penalty) {
    int rows = 60;
    int columns = 25;
    Samples drawn = Fixtures.synthetic(rows, columns, 1, 1);
    Matrix matrix =
        auto("squared", penalty)
            .problem(drawn)
            .design()
            .toMatrix(Fixtures.ALGEBRA)
            .selectColumns(IntStream.range(0, columns).toArray())
            .standardized(
                new double[columns], Vectors.filled(columns, Math.sqrt(columns)), Fixtures.ALGEBRA);
    double[] summed =
        Fixtures.solver("auto")
            .solve(
                Problem.of(
                    matrix, drawn.labels(), Fixtures.loss("squared"), Fixtures.penalty(penalty)),
                0.7,
                Control.DEFAULT)
            .optimum()
            .coefficients();
    double lambda =
        penalty.equals("ridge") ? 0.7 * columns / rows : 0.7 * Math.sqrt(columns) / rows;
    assertThat(
            auto("squared", penalty)
                .fit(Samples.of(matrix, drawn.labels()), lambda)
                .model()
                .coefficients())
        .containsExactly(summed, within(1e-7));
  }
}
