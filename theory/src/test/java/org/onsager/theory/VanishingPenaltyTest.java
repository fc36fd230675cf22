package org.onsager.theory;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.onsager.core.function.Piece;
import org.onsager.core.function.PiecewiseQuadratic;
import org.onsager.core.function.PiecewiseQuadraticRegularizer;
import org.onsager.core.function.Regularizer;
import org.onsager.core.plugin.Spec;
import org.onsager.core.teacher.Ensemble;
import org.onsager.core.teacher.Observable;
import org.onsager.core.teacher.Setting;

/** What happens at the small end of λ, and where a penalty holds nothing back. */
class VanishingPenaltyTest {
  private static final String SPARSE = "squared lasso gaussian linear gauss-bernoulli:density=0.1";

  private static Forecast limit(String setting, double alpha) {
    return Settings.solve(setting, alpha, ReplicaEquations.VANISHING);
  }

  @Test
  void theLeastNormInterpolatorHasItsClosedForm() {
    String ridge = "squared ridge gaussian linear:variance=0.1 gaussian";
    assertThat(limit(ridge, 0.8).get(Observable.MSE)).isCloseTo(0.2 + 0.1 * 4, within(1e-7));
    assertThat(limit(ridge, 0.8).get(Observable.TRAIN_LOSS)).isZero();
    assertThat(limit(ridge, 3).get(Observable.MSE)).isCloseTo(0.05, within(1e-9));
    assertThat(limit(ridge, 1).note()).startsWith("No limit");
  }

  @Test
  void basisPursuitRecoversOrUsesAsManyColumnsAsRows() {
    assertThat(limit(SPARSE, 0.8).get(Observable.MSE)).isZero();
    assertThat(limit(SPARSE, 0.8).get(Observable.SUPPORT)).isCloseTo(0.1, within(1e-12));
    assertThat(limit(SPARSE, 0.2).get(Observable.SUPPORT)).isCloseTo(0.2, within(1e-6));
  }

  @ParameterizedTest
  @ValueSource(strings = {"hinge ridge", "logistic ridge", "probit elastic-net"})
  void separableClassesGiveTheMaximumMargin(String student) {
    assertThat(300 * limit(student + " gaussian sign gaussian", 300).get(Observable.TEST_ERROR))
        .isCloseTo(0.5, within(0.002));
  }

  @ParameterizedTest
  @ValueSource(doubles = {1e-6, 1e-9, 1e-30})
  void aTinyLambdaKeepsItsSupportAndScalesItsError(double lambda) {
    Forecast forecast = Settings.solve(SPARSE, 0.8, lambda);
    assertThat(forecast.get(Observable.SUPPORT)).isCloseTo(0.10739, within(1e-5));
    assertThat(forecast.get(Observable.MSE) / (lambda * lambda))
        .isCloseTo(
            Settings.solve(SPARSE, 0.8, 1e-4).get(Observable.MSE) / 1e-8, withinPercentage(0.1));
  }

  @Test
  void theBestLambdaMayBeTiny() {
    Forecast best =
        new Planner(new ReplicaEquations(Settings.of("logistic ridge gaussian sign gaussian")))
            .bestLambda(1000);
    assertThat(best.get(Observable.TEST_ERROR)).isCloseTo(4.420e-4, within(5e-8));
    assertThat(best.note()).isEmpty();
  }

  /** A box recovers signs from α = 1/2 (Mangasarian and Recht), and below that has many optima. */
  @Test
  void aPureConstraintIsTheSameAtEveryLambda() {
    Setting base = Settings.of("squared none gaussian linear rademacher");
    Regularizer box =
        new PiecewiseQuadraticRegularizer(
            PiecewiseQuadratic.of(Piece.FORBIDDEN).then(-1, Piece.ZERO).then(1, Piece.FORBIDDEN)) {
          @Override
          public Spec spec() {
            return Spec.of("box");
          }
        };
    ReplicaEquations equations =
        new ReplicaEquations(
            new Setting(base.loss(), box, base.ensemble(), base.teacher(), base.prior()));
    assertThat(equations.solve(0.45, 1).note()).startsWith("No unique optimum");
    assertThat(equations.solve(0.55, 1).get(Observable.MSE)).isZero();
  }

  @Test
  void columnsOfZerosLoseTheirSignalAndLeaveTheSupportResolved() {
    Setting base = Settings.of(SPARSE);
    ReplicaEquations equations =
        new ReplicaEquations(
            new Setting(
                base.loss(),
                base.penalty(),
                Settings.CONTEXT.create(Ensemble.KIND, Spec.parse("correlated:variances=0 1 1 2")),
                base.teacher(),
                base.prior()));
    Forecast tiny = equations.solve(2, 1e-12);
    assertThat(tiny.get(Observable.MSE)).isCloseTo(0.1 / 4, within(1e-12));
    assertThat(tiny.get(Observable.SUPPORT))
        .isCloseTo(equations.solve(2, 1e-4).get(Observable.SUPPORT), within(1e-4));
  }
}
