package org.onsager.theory;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.io.IOException;
import java.util.List;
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
