package org.onsager.theory;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.io.IOException;
import java.util.List;
import java.util.OptionalDouble;
import java.util.function.DoubleFunction;
import java.util.function.DoubleUnaryOperator;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.onsager.core.teacher.Observable;
import org.onsager.core.teacher.Setting;

class BayesEquationsTest {
  private static BayesEquations equations(String model) {
    Setting setting = Settings.of("squared ridge " + model);
    return new BayesEquations(setting.ensemble(), setting.teacher(), setting.prior());
  }

  static List<String> rows() throws IOException {
    return Settings.table("bayes.csv");
  }

  @ParameterizedTest
  @MethodSource("rows")
  void matchesTheReferenceTable(String row) {
    String[] cells = row.split(",", -1);
    Forecast forecast =
        equations(String.join(" ", cells[0], cells[1], cells[2]))
            .solve(Double.parseDouble(cells[3]));
    assertThat(forecast.get(Observable.MSE))
        .isCloseTo(Double.parseDouble(cells[4]), withinPercentage(1e-3));
    assertThat(forecast.get(Observable.ANGLE))
        .isCloseTo(Double.parseDouble(cells[5]), withinPercentage(1e-3));
  }

  @Test
  void theSignTeachersErrorTendsToItsPublishedConstant() {
    assertThat(1000 * equations("gaussian sign gaussian").solve(1000).get(Observable.TEST_ERROR))
        .isCloseTo(0.442, within(5e-4));
  }

  @ParameterizedTest
  @CsvSource({
    "gaussian sign rademacher, 1.49",
    "gaussian linear gauss-bernoulli:density=0.4, 0.59"
  })
  void recoveryIsExactFromThePublishedThreshold(String model, double threshold) {
    Forecast below = equations(model).solve(threshold - 0.005);
    assertThat(below.get(Observable.MSE)).isGreaterThan(0.01);
    assertThat(below.note()).contains("better fixed point");
    assertThat(equations(model).solve(threshold + 0.005).get(Observable.MSE)).isZero();
  }

  /**
   * Györgyi's perceptron; Krzakala and others' compressed sensing; Maillard and others' phase
   * retrieval.
   */
  @ParameterizedTest
  @CsvSource({
    "gaussian sign rademacher, , 1.245, 1.493",
    "gaussian linear gauss-bernoulli:density=0.4, , 0.4, 0.59",
    "gaussian linear gaussian, , 1, 1",
    "gaussian modulus gaussian, 0.5, 1, 1.128",
    "gaussian linear:variance=0.1 gaussian, , , ",
    "'empirical:alpha=0.5,values=1 sign rademacher', , , "
  })
  void findsThePublishedThresholds(
      String model, Double weak, Double information, Double algorithmic) {
    BayesEquations.Thresholds found = equations(model).thresholds();
    expect(found.weak(), weak);
    expect(found.information(), information);
    expect(found.algorithmic(), algorithmic);
  }

  @Tag("slow")
  @ParameterizedTest
  @CsvSource({"orthogonal modulus gaussian, 1.5, 1, 1.584", "gaussian relu gaussian, , 2, 2"})
  void findsThoseOfOtherRealLabels(
      String model, Double weak, Double information, Double algorithmic) {
    findsThePublishedThresholds(model, weak, information, algorithmic);
  }

  private static void expect(OptionalDouble found, Double expected) {
    if (expected == null) {
      assertThat(found).isEmpty();
    } else {
      assertThat(found).hasValueCloseTo(expected, within(1e-3));
    }
  }

  @ParameterizedTest
  @CsvSource({
    "gaussian sign rademacher, 0.2, false",
    "gaussian sign rademacher, 1.24, false",
    "gaussian sign rademacher, 1.25, true",
    "gaussian linear gauss-bernoulli:density=0.4, 0.399, false",
    "gaussian linear gauss-bernoulli:density=0.4, 0.401, true"
  })
  void namesABetterFixedPointOnlyIfItIsTheOptimum(String model, double alpha, boolean better) {
    BayesEquations.FixedPoints points = equations(model).fixedPoints(alpha);
    assertThat(points.reached().note().isEmpty()).isEqualTo(!better);
    assertThat(points.optimum().get(Observable.MSE))
        .isEqualTo(better ? 0 : points.reached().get(Observable.MSE));
    assertThat(points.optimalFreeEntropy() > points.freeEntropy()).isEqualTo(better);
  }

  /** The labels then name one of 2ᴺ signals. */
  @Test
  void exactRecoveryOfSignsCostsTheirEntropy() {
    assertThat(equations("orthogonal sign rademacher").fixedPoints(3).freeEntropy())
        .isCloseTo(-Math.log(2), within(1e-8));
  }

  /** The labels are normal with the covariance ρAAᵀ + Δ, which is a multiple of the identity. */
  @Test
  void theFreeEntropyOfNormalLabelsIsTheirLogDensity() {
    assertThat(
            equations("orthogonal linear:variance=0.3 gaussian:variance=2")
                .fixedPoints(0.7)
                .freeEntropy())
        .isCloseTo(-0.7 / 2 * Math.log(2 * Math.PI * Math.E * 2.3), within(1e-8));
  }

  /** Below the weak threshold the labels are as good as independent, and each is half-normal. */
  @Test
  void moduliThatTellNothingHaveTheirOwnEntropy() {
    BayesEquations.FixedPoints points = equations("gaussian modulus gaussian").fixedPoints(0.4);
    assertThat(points.reached().get(Observable.MSE)).isCloseTo(1, within(1e-12));
    assertThat(points.freeEntropy())
        .isCloseTo(-0.4 / 2 * Math.log(Math.PI * Math.E / 2), within(1e-6));
  }

  /**
   * I-MMSE: the information's slope in 1/Δ is half the error of the training rows' predictions, per
   * column.
   */
  @ParameterizedTest
  @ValueSource(strings = {"geometric:condition=30", "correlated:condition=10"})
  void theFreeEntropysSlopeIsTheError(String ensemble) {
    double alpha = 0.6;
    double precision = 10;
    double step = 0.01;
    DoubleFunction<BayesEquations.FixedPoints> at =
        each ->
            equations(ensemble + " linear:variance=" + 1 / each + " gauss-bernoulli:density=0.3")
                .fixedPoints(alpha);
    DoubleUnaryOperator information =
        each -> -at.apply(each).freeEntropy() + alpha / 2 * Math.log(each);
    double error =
        1
            / (at.apply(precision).reached().fields().orElseThrow().toOutput().precision()
                + precision);
    assertThat(
            (information.applyAsDouble(precision + step)
                    - information.applyAsDouble(precision - step))
                / (2 * step))
        .isCloseTo(alpha * error / 2, withinPercentage(1e-3));
  }

  @Test
  void strongNoiseLeavesNoBetterFixedPoint() {
    assertThat(equations("gaussian linear:variance=1 rademacher").solve(2).note()).isEmpty();
  }

  /** Ridge at λ = Δ/ρ is the posterior mean, whatever the matrix. */
  @ParameterizedTest
  @ValueSource(strings = {"geometric:condition=30", "correlated:condition=1000"})
  void equalsTheBestRidgeUnderNormalLaws(String ensemble) {
    String model = ensemble + " linear:variance=0.3 gaussian:variance=2";
    Forecast ridge = Settings.solve("squared ridge " + model, 0.7, 0.15);
    for (Observable key : List.of(Observable.MSE, Observable.TEST_ERROR)) {
      assertThat(equations(model).solve(0.7).get(key)).isCloseTo(ridge.get(key), within(1e-7));
    }
  }

  @ParameterizedTest
  @CsvSource({
    "logistic lasso, gaussian logistic gauss-bernoulli:density=0.3",
    "huber ridge, orthogonal student:df=3 gaussian",
    "logistic ridge, correlated:condition=10 mixture:share=0.2 gaussian:variance=4"
  })
  void boundsAConvexStudent(String student, String model) {
    Forecast bound = equations(model).solve(2);
    for (double lambda : new double[] {0.03, 0.3, 3}) {
      for (Observable key : List.of(Observable.MSE, Observable.TEST_ERROR)) {
        assertThat(Settings.solve(student + " " + model, 2, lambda).get(key))
            .isGreaterThan(bound.get(key));
      }
    }
  }
}
