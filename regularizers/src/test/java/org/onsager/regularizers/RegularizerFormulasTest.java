package org.onsager.regularizers;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.onsager.core.function.Regularizer;
import org.onsager.core.linear.LinearAlgebra;
import org.onsager.core.plugin.Catalogue;
import org.onsager.core.plugin.Context;

final class RegularizerFormulasTest {
  private static final Context CONTEXT = new Context(Catalogue.load(), LinearAlgebra.portable());

  @ParameterizedTest
  @CsvSource({
    "none,0,0",
    "ridge,0,1",
    "lasso,1,0",
    "elastic-net,0.5,0.5",
    "elastic-net:l1-ratio=0.2,0.2,0.8"
  })
  void proxIsAScaledSoftThreshold(String spec, double l1, double l2) {
    Regularizer penalty = CONTEXT.create(Regularizer.KIND, spec);
    double step = 1.5;
    for (int k = -12; k <= 12; k++) {
      double x = k / 4.0;
      assertThat(penalty.value(x)).isCloseTo(l1 * Math.abs(x) + l2 * x * x / 2, within(1e-14));
      assertThat(penalty.prox(x, step))
          .isCloseTo(
              Math.signum(x) * Math.max(0, Math.abs(x) - step * l1) / (1 + step * l2),
              within(1e-14));
    }
  }

  @ParameterizedTest
  @CsvSource({"-2,Infinity,0,0", "0,0,0,0", "0.25,0.25,0,0.25", "2,2,1.5,2"})
  void nonNegativeLassoKeepsItsWallAtStepZero(
      double x, double value, double prox, double projection) {
    Regularizer penalty = new NonNegativeLasso();
    assertThat(penalty.value(x)).isEqualTo(value);
    assertThat(penalty.prox(x, 0.5)).isEqualTo(prox);
    assertThat(penalty.prox(x, 0)).isEqualTo(projection);
  }

  @Test
  void refusesARatioAboveOne() {
    assertThatThrownBy(() -> new ElasticNet(1.5))
        .hasMessage("'l1-ratio' must be a number in [0, 1], not '1.5'.");
  }
}
