package org.onsager.app.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.onsager.core.InvalidInputException;

class ThresholdTest {
  /** At the threshold, the two mistakes cost the same under the real odds. */
  @ParameterizedTest
  @CsvSource({"10, 1, 1", "2, 7, 1", "10, 1, 4", "1, 1, 0.2"})
  void costsBreakEven(double falseNegative, double falsePositive, double oddsFactor) {
    double found = Threshold.parse("cost:fn=" + falseNegative + ",fp=" + falsePositive, oddsFactor);
    double realOdds = found / (1 - found) / oddsFactor;
    assertThat(realOdds * falseNegative).isCloseTo(falsePositive, within(1e-12));
  }

  @Test
  void aProbabilityStaysAsItIs() {
    assertThat(Threshold.parse(" 0.3", 4)).isEqualTo(0.3);
  }

  @ParameterizedTest
  @ValueSource(strings = {"0", "1", "half", "cost:", "cost:fn=0", "cost:fn=1,fn=2", "cost:tp=1"})
  void anythingElseIsRefused(String rule) {
    assertThatThrownBy(() -> Threshold.parse(rule, 1))
        .isInstanceOf(InvalidInputException.class)
        .hasMessageContaining("'" + rule + "'");
  }
}
