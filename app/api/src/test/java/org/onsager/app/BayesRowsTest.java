package org.onsager.app;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.onsager.app.sweep.Row;
import org.onsager.core.plugin.Spec;
import org.onsager.core.teacher.Observable;

class BayesRowsTest {
  private static final Onsager ONSAGER = Onsager.create();

  @Test
  void aRowInTheHardPhaseHoldsBothFixedPointsAndTheThresholds() {
    Row row =
        ONSAGER
            .theory()
            .bayes()
            .teacher(Spec.parse("sign"))
            .prior(Spec.parse("rademacher"))
            .alpha(1.3)
            .run()
            .single();
    assertThat(row.get(Observable.MSE)).isGreaterThan(0.2);
    assertThat(row.number("optimalMse")).hasValue(0);
    assertThat(row.number("freeEntropy").orElseThrow()).isLessThan(-Math.log(2));
    assertThat(row.number("optimalFreeEntropy")).hasValueCloseTo(-Math.log(2), within(1e-8));
    assertThat(row.number("informationThreshold").orElseThrow()).isBetween(1.24, 1.25);
    assertThat(row.number("algorithmicThreshold")).hasValueCloseTo(1.49, within(0.005));
    assertThat(row.number("weakThreshold")).isEmpty();
  }

  /** The estimate starts faint, which must not pass for a fixed point. */
  @Test
  void messagePassingRetrievesASignalFromItsModuli() {
    Row row =
        ONSAGER
            .simulate()
            .bayes()
            .teacher(Spec.parse("modulus"))
            .alpha(2)
            .size(100)
            .trials(2)
            .run()
            .single();
    assertThat(row.get(Observable.MSE)).isLessThan(1e-12);
  }

  @Tag("slow")
  @ParameterizedTest
  @CsvSource({
    "relu, true",
    "relu:variance=0.1, true",
    "modulus:variance=0.1, true",
    "relu, false",
    "modulus:variance=0.1, false"
  })
  void simulationAgreesWithTheTheory(String teacher, boolean bayes) {
    Sweep<?> sweep =
        ONSAGER
            .simulate()
            .teacher(Spec.parse(teacher))
            .prior(Spec.parse("gaussian"))
            .alpha(teacher.equals("relu") ? 1.2 : 2.5)
            .size(250)
            .trials(12);
    Row row =
        (bayes
                ? sweep.bayes()
                : sweep.loss(Spec.parse("absolute")).penalty(Spec.parse("ridge")).lambda(0.3))
            .run()
            .single();
    assertThat(row.number("zScore")).hasValueCloseTo(0.0, within(3.5));
  }
}
