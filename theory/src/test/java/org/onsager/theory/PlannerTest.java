package org.onsager.theory;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.OptionalDouble;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.onsager.core.teacher.Observable;

class PlannerTest {
  private static Planner planner(String setting) {
    return new Planner(new ReplicaEquations(Settings.of(setting)));
  }

  /** Ridge at λ = Δ/ρ is the posterior mean, whatever the spectrum. */
  @ParameterizedTest
  @ValueSource(strings = {"gaussian", "geometric:condition=30"})
  void theBestRidgeIsTheNoiseToSignalRatio(String ensemble) {
    assertThat(
            planner("squared ridge " + ensemble + " linear:variance=0.3 gaussian:variance=2")
                .bestLambda(0.7)
                .lambda())
        .isCloseTo(0.15, withinPercentage(0.01));
  }

  /** Aubin and others: tuned logistic regression all but meets the Bayes error, 0.442/α. */
  @Tag("slow")
  @ParameterizedTest
  @ValueSource(doubles = {5e3, 1e4, 1e5})
  void theBestLogisticErrorKeepsItsConstant(double alpha) {
    Forecast best = planner("logistic ridge gaussian sign gaussian").bestLambda(alpha);
    assertThat(alpha * best.get(Observable.TEST_ERROR)).isCloseTo(0.442, within(1e-4));
    assertThat(best.note()).isEmpty();
  }

  @Test
  void anEstimateAtATinyAngleIsSolved() {
    assertThat(
            1e4
                * Settings.solve("logistic ridge gaussian sign gaussian", 1e4, 1e-9)
                    .get(Observable.TEST_ERROR))
        .isCloseTo(0.442, within(1e-4));
  }

  @Test
  void aBestLambdaAtAnEndIsSaidToBeSo() {
    assertThat(planner("squared ridge gaussian linear gaussian").bestLambda(2).note())
        .contains("tends to zero");
  }

  /** Least squares has mse = Δ/(α − 1). */
  @Test
  void findsTheSamplesThatLeastSquaresNeeds() {
    assertThat(
            planner("squared none gaussian linear:variance=0.1 gaussian")
                .smallestAlpha(OptionalDouble.of(0), Observable.MSE, 0.05)
                .alpha())
        .isCloseTo(3, within(1e-5));
  }

  /** With orthonormal rows the best ridge has mse = 1 − α/(1 + Δ). */
  @Test
  void tunesLambdaAtEachAlpha() {
    Forecast forecast =
        planner("squared ridge orthogonal linear:variance=0.25 gaussian")
            .smallestAlpha(OptionalDouble.empty(), Observable.MSE, 0.9);
    assertThat(forecast.alpha()).isCloseTo(0.125, within(1e-6));
  }

  @Test
  void takesTheFirstCrossingBeforeADoubleDescent() {
    assertThat(
            planner("squared ridge gaussian linear:variance=0.1 gaussian")
                .smallestAlpha(OptionalDouble.of(1e-6), Observable.MSE, 0.6)
                .alpha())
        .isCloseTo(0.5, within(1e-4));
  }

  @Test
  void saysWhenATargetIsOutOfReach() {
    Forecast forecast =
        planner("squared ridge gaussian linear:variance=0.1 gaussian")
            .smallestAlpha(OptionalDouble.of(1), Observable.TEST_ERROR, 0.05);
    assertThat(forecast.converged()).isFalse();
    assertThat(forecast.note()).contains("the least is 0.1");
  }
}
