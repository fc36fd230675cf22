package org.onsager.theory;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.io.IOException;
import java.util.List;
import java.util.function.DoubleUnaryOperator;
import java.util.random.RandomGenerator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.onsager.core.function.LabelDomain;
import org.onsager.core.plugin.Spec;
import org.onsager.core.teacher.Clusters;
import org.onsager.core.teacher.Observable;
import org.onsager.core.teacher.Overlaps;
import org.onsager.core.teacher.Setting;
import org.onsager.core.teacher.Spectrum;
import org.onsager.core.teacher.Teacher;

/** The theory against values that were computed elsewhere, or in closed form. */
class ReferenceValuesTest {
  static List<String> rows() throws IOException {
    return Settings.table("theory.csv");
  }

  @ParameterizedTest
  @MethodSource("rows")
  void matchesTheReferenceTable(String row) {
    String[] cells = row.split(",(?=(?:[^\"]*\"[^\"]*\")*[^\"]*$)", -1);
    Forecast forecast =
        Settings.solve(
            String.join(" ", cells[0], cells[1], cells[3], cells[4].replace("\"", ""), cells[5]),
            Double.parseDouble(cells[6]),
            Double.parseDouble(cells[2]));
    int column = 7;
    for (String key : List.of("m", "q", "mse", "angle", "support", "trainLoss")) {
      double expected = Double.parseDouble(cells[column++]);
      assertThat(forecast.get(Observable.named(key)))
          .as(key)
          .isCloseTo(expected, within(Math.max(1e-6 * expected, 1e-8)));
    }
  }

  @ParameterizedTest
  @MethodSource("correlatedRows")
  void matchesTheTableOfCorrelatedColumns(String row) {
    String[] cells = row.split(",", -1);
    Forecast forecast =
        Settings.solve(
            String.join(" ", cells[0], cells[1], cells[3], cells[4], cells[5]),
            Double.parseDouble(cells[6]),
            Double.parseDouble(cells[2]));
    assertThat(forecast.get(Observable.MSE))
        .isCloseTo(Double.parseDouble(cells[7]), withinPercentage(1e-3));
    assertThat(forecast.get(Observable.TEST_ERROR))
        .isCloseTo(Double.parseDouble(cells[8]), withinPercentage(1e-3));
  }

  static List<String> correlatedRows() throws IOException {
    return Settings.table("covariance.csv");
  }

  /**
   * The columns of zeros keep their error, and the rest are plain ridge on half as many columns.
   */
  @Test
  void columnsOfZerosAreLeftOut() {
    Forecast half = Settings.solve("squared ridge gaussian linear:variance=0.1 gaussian", 3, 0.2);
    Forecast whole =
        Settings.solve(
            "squared ridge correlated:variances=0,1 linear:variance=0.1 gaussian", 1.5, 0.2);
    assertThat(whole.get(Observable.TEST_ERROR))
        .isCloseTo(half.get(Observable.TEST_ERROR), within(1e-8));
    assertThat(whole.get(Observable.MSE))
        .isCloseTo((1 + half.get(Observable.MSE)) / 2, within(1e-8));
    assertThat(whole.get(Observable.SUPPORT)).isCloseTo(0.5, within(1e-12));
  }

  /** With many rows, logistic regression finds the true log odds, and so the least error. */
  @Test
  void clustersTendToTheTrueBoundary() {
    Forecast forecast =
        Settings.solve("logistic none gaussian mixture:share=0.3 gaussian:variance=4", 1e6, 0);
    Clusters.Boundary boundary = forecast.boundary().orElseThrow();
    assertThat(forecast.get(Observable.MSE)).isLessThan(2e-5);
    assertThat(boundary.intercept()).isCloseTo(Math.log(3.0 / 7), within(1e-5));
    // Φ(−1 + 0.42365) and Φ(−1 − 0.42365).
    assertThat(boundary.falseNegativeRate()).isCloseTo(0.28219, within(2e-5));
    assertThat(boundary.falsePositiveRate()).isCloseTo(0.07727, within(2e-5));
  }

  /**
   * The intercept −1 costs each row of the rare class a hinge loss of 2, and the others nothing.
   */
  @ParameterizedTest
  @CsvSource({
    "lasso gaussian, 0.25, 20",
    "elastic-net correlated:condition=134, 0.0683, 15",
    "elastic-net correlated:condition=134, 0.0683, 27.7"
  })
  void theHingeGivesUpARareClass(String parts, double share, double lambda) {
    Forecast forecast =
        Settings.solve(
            "hinge " + parts + " mixture:share=" + share + " gaussian:variance=1.49", 11.1, lambda);
    assertThat(forecast.get(Observable.SUPPORT)).isZero();
    assertThat(forecast.get(Observable.TRAIN_LOSS)).isCloseTo(2 * share, within(1e-8));
  }

  /** The median's variance is 1/(4f(0)²), which is half the variance for Laplace noise. */
  @Test
  void heavyTailsGiveTheClassicalVariances() {
    assertThat(
            1e6
                * Settings.solve("absolute none gaussian laplace:variance=2 gaussian", 1e6, 0)
                    .get(Observable.MSE))
        .isCloseTo(1, withinPercentage(0.3));
    // Student's density at 0 is 2/π for 3 degrees of freedom and the variance 1.
    assertThat(
            1e6
                * Settings.solve("absolute none gaussian student:df=3 gaussian", 1e6, 0)
                    .get(Observable.MSE))
        .isCloseTo(Math.PI * Math.PI / 16, withinPercentage(0.01));
    assertThat(
            Settings.solve("squared none gaussian student:df=2.1,variance=3 gaussian", 4, 0)
                .get(Observable.MSE))
        .isCloseTo(1, within(1e-6));
  }

  @Test
  void givesSurAndCandesLogisticConstantsAndThreshold() {
    ReplicaEquations equations =
        new ReplicaEquations(Settings.of("logistic none gaussian logistic gaussian:variance=5"));
    Overlaps overlaps = equations.solve(10, 0).observables().orElseThrow().overlaps();
    assertThat(overlaps.m() / overlaps.rho()).isCloseTo(1.1678, within(5e-5));
    assertThat(Math.sqrt(10 * overlaps.orthogonalPart())).isCloseTo(3.3466, within(5e-5));
    assertThat(1 / equations.fields(10, 0).toOutput().precision()).isCloseTo(0.9605, within(5e-5));
    assertThat(equations.solve(1 / 0.3255, 0).converged()).isTrue();
    assertThat(equations.solve(1 / 0.32565, 0).note()).startsWith("No finite optimum");
  }

  @Test
  void theMaximumMarginErrorTendsToHalfOverAlpha() {
    assertThat(
            500
                * Settings.solve("hinge ridge gaussian sign gaussian", 500, 1e-7)
                    .get(Observable.TEST_ERROR))
        .isCloseTo(0.50, within(0.005));
  }

  @ParameterizedTest
  @CsvSource({"0.5, 0.3857", "0.1, 0.1894"})
  void theLassoHasTheDonohoTannerTransition(double alpha, double ratio) {
    DoubleUnaryOperator mse =
        share ->
            Settings.solve(
                    "squared lasso gaussian linear gauss-bernoulli:density=" + share * alpha,
                    alpha,
                    1e-10)
                .get(Observable.MSE);
    assertThat(mse.applyAsDouble(ratio - 2e-4)).isLessThan(1e-9);
    assertThat(mse.applyAsDouble(ratio + 2e-4)).isGreaterThan(1e-8);
  }

  @ParameterizedTest
  @CsvSource({
    "gaussian, 1, 1e-8",
    "squared-uniform, 1, 1e-4",
    "squared-uniform, 50, 100",
    "geometric:condition=1000, 0.05, 0.01",
    "orthogonal, 0.4, 2"
  })
  void ridgeIsAnAverageOverTheSpectrum(String ensemble, double alpha, double lambda) {
    Setting setting = Settings.of("squared ridge " + ensemble + " linear:variance=0.3 rademacher");
    Spectrum spectrum = setting.ensemble().spectrum(alpha);
    double mse = spectrum.expect(e -> (lambda * lambda + 0.3 * e) / Math.pow(e + lambda, 2));
    Forecast forecast = new ReplicaEquations(setting).solve(alpha, lambda);
    assertThat(forecast.get(Observable.MSE)).isCloseTo(mse, withinPercentage(1e-5));
    assertThat(forecast.get(Observable.TEST_ERROR))
        .isCloseTo(spectrum.gain() * mse + 0.3, withinPercentage(1e-5));
  }

  @Test
  void theTestErrorOfASignTeacherFollowsFromTheAngle() {
    Forecast forecast =
        Settings.solve("logistic ridge geometric:condition=10 sign:flip=0.1 gaussian", 2, 0.1);
    assertThat(forecast.get(Observable.TEST_ERROR))
        .isCloseTo(0.1 + 0.8 * forecast.get(Observable.ANGLE) / Math.PI, within(1e-10));
  }

  /** Least squares sees only the best linear fit of the counts, and the variance around it. */
  @ParameterizedTest
  @ValueSource(doubles = {0.3, 4})
  void leastSquaresOnCountsHasLogNormalMoments(double rho) {
    Forecast forecast =
        Settings.solve("squared none gaussian poisson gaussian:variance=" + rho, 3, 0);
    double slope = Math.exp(rho / 2);
    double rest = Math.exp(2 * rho) + slope - slope * slope * rho;
    assertThat(forecast.get(Observable.M)).isCloseTo(slope * rho, withinPercentage(1e-5));
    assertThat(forecast.get(Observable.TEST_ERROR)).isCloseTo(rest * 3 / 2, withinPercentage(1e-5));
  }

  @Test
  void theGeneralIntegralEqualsTheShortcutForAdditiveNoise() {
    Setting setting =
        Settings.of(
            "huber lasso gaussian linear:variance=0.3,outliers=0.1,outlier-variance=4 rademacher");
    Teacher opaque =
        new Teacher() {
          @Override
          public LabelDomain labels() {
            return LabelDomain.REAL;
          }

          @Override
          public double draw(double truth, RandomGenerator random) {
            return setting.teacher().draw(truth, random);
          }

          @Override
          public List<Outcome> outcomes(double variance) {
            return setting.teacher().outcomes(variance);
          }

          @Override
          public Spec spec() {
            return Spec.of("opaque");
          }
        };
    Forecast general =
        new ReplicaEquations(
                new Setting(
                    setting.loss(), setting.penalty(), setting.ensemble(), opaque, setting.prior()))
            .solve(1.5, 0.3);
    Forecast shortcut = new ReplicaEquations(setting).solve(1.5, 0.3);
    for (Observable observable : Observable.values()) {
      assertThat(general.get(observable))
          .as(observable.toString())
          .isCloseTo(shortcut.get(observable), within(1e-8));
    }
  }
}
