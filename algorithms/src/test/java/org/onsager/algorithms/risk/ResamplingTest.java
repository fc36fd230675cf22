package org.onsager.algorithms.risk;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.onsager.algorithms.Fixtures;
import org.onsager.core.function.Metric;
import org.onsager.core.linear.Vectors;
import org.onsager.core.validation.Resampling;
import org.onsager.core.validation.Risk;

class ResamplingTest {
  @Test
  void foldsSpreadARareClass() {
    double[] labels = Vectors.of(20, i -> i < 2 ? 1 : -1);
    for (long seed = 0; seed < 20; seed++) {
      Splits splits = Splits.draw(new Resampling.Folds(5), labels, true, seed);
      assertThat(splits.heldOutIn()[0]).isNotEqualTo(splits.heldOutIn()[1]);
      IntStream.range(0, 5).forEach(split -> assertThat(splits.heldOut(split)).hasSize(4));
    }
    assertThat(Splits.draw(new Resampling.Holdout(0.25), labels, true, 0).heldOut(0)).hasSize(5);
    assertThatThrownBy(
            () -> Splits.draw(new Resampling.Folds(2), new double[] {1, -1, -1, -1}, true, 0))
        .hasMessageContaining("One class has 1 row");
  }

  @Test
  void aucCountsPairsWithTiesAsHalves() {
    Risk risk =
        new Scorer(Fixtures.loss("logistic"), Metric.AUC)
            .score(
                new double[] {1, 2, 2, 3, 0},
                new double[] {-1, 1, -1, 1, 1},
                new double[] {1, 1, 2, 1, 0});
    assertThat(risk.value()).isCloseTo((1 + 2 * 0.5 + 3) / 6, within(1e-15));
  }

  @Test
  void theStandardErrorIsThatOfAMean() {
    Risk risk =
        new Scorer(Fixtures.loss("squared"), Metric.MAE)
            .score(new double[] {1, -2, 6}, new double[3], Vectors.filled(3, 7));
    assertThat(risk.value()).isCloseTo(3, within(1e-15));
    assertThat(risk.standardError().orElseThrow()).isCloseTo(Math.sqrt(7.0 / 3), within(1e-15));
  }
}
