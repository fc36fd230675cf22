package org.onsager.algorithms.fit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;
import static org.onsager.algorithms.Fixtures.ALGEBRA;
import static org.onsager.algorithms.Fixtures.penalty;

import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.onsager.algorithms.Fixtures;
import org.onsager.algorithms.tune.AutoTuner;
import org.onsager.core.linear.DenseMatrix;
import org.onsager.core.linear.Vectors;
import org.onsager.losses.SeveralSquared;

/** Two targets in very different units, of which the small one has much less noise too. */
class TargetBalanceTest {
  private static final double[][] TRUTHS = {{1, -1, 0, 0, 0, 0}, {0.3, 0, 0.5, 0, 0, 0}};

  private static Samples draw(double unit) {
    SplittableRandom random = new SplittableRandom(2);
    int rows = 80;
    double[][] columns = new double[6][];
    for (int j = 0; j < columns.length; j++) {
      columns[j] = Vectors.of(rows, i -> random.nextGaussian());
    }
    DenseMatrix features = DenseMatrix.wrapColumns(rows, columns);
    double[] small =
        Vectors.plus(
            features.times(TRUTHS[0], ALGEBRA), 0.1, Vectors.of(rows, i -> random.nextGaussian()));
    double[] large =
        Vectors.plus(
            features.times(TRUTHS[1], ALGEBRA), 1, Vectors.of(rows, i -> random.nextGaussian()));
    double[] offsets = Vectors.of(rows, i -> i % 3);
    return new Samples(features, small, Vectors.of(rows, i -> 1 + i % 4 / 8.0), offsets)
        .withResponses(Vectors.plus(offsets, 1, small), Vectors.plus(offsets, unit, large));
  }

  private static Samples alone(Samples both, int target) {
    return new Samples(both.features(), both.responses()[target], both.weights(), both.offsets());
  }

  private static TunedFit tune(Estimator estimator, Samples rows) {
    return estimator.tune(rows, new AutoTuner(), TuningOptions.DEFAULT);
  }

  private static Estimator joint(String penalty) {
    return Estimator.joint(new SeveralSquared(), penalty(penalty), ALGEBRA);
  }

  @ParameterizedTest
  @CsvSource({
    "lasso,1e5,false",
    "lasso,1e12,false",
    "ridge,1e5,false",
    "elastic-net,1e5,false",
    "lasso,1e5,true"
  })
  void eachTargetGetsItsOwnFit(String penalty, double unit, boolean adaptive) {
    Samples rows = draw(unit);
    Estimator scalar = Fixtures.estimator("squared", penalty, "auto");
    Estimator single = adaptive ? scalar.withAdaptiveFactors(penalty("ridge")) : scalar;
    TunedFit both =
        tune(
            adaptive ? joint(penalty).withAdaptiveFactors(penalty("ridge")) : joint(penalty), rows);
    double[] lambdas = both.fit().targetLambdas(both.regularizer().spec()).orElseThrow();
    double risks = 0;
    for (int k = 0; k < 2; k++) {
      double size = k == 0 ? 1 : unit;
      double[] found = both.fit().models().get(k).coefficients();
      TunedFit own = tune(single, alone(rows, k));
      risks += own.risk().value();
      assertThat(found).containsExactly(own.fit().model().coefficients(), within(0.02 * size));
      assertThat(found)
          .containsExactly(
              single.fit(alone(rows, k), lambdas[k]).model().coefficients(), within(1e-6 * size));
    }
    assertThat(both.risk().value()).isCloseTo(risks, withinPercentage(1));
  }

  @Test
  void aGroupNormSeesTheTargetsInTheirOwnNoise() {
    Samples rows = draw(1e5);
    Fit tuned = tune(joint("group-lasso"), rows).fit();
    assertThat(tuned.models().get(0).coefficients()).containsExactly(TRUTHS[0], within(0.03));
    double[] scales = tuned.targetScales().orElseThrow();
    Samples scaled =
        new Samples(rows.features(), rows.labels(), rows.weights(), new double[rows.rows()])
            .withResponses(
                Vectors.scaled(scales[0], Vectors.plus(rows.responses()[0], -1, rows.offsets())),
                Vectors.scaled(scales[1], Vectors.plus(rows.responses()[1], -1, rows.offsets())));
    Fit given = joint("group-lasso").fit(scaled, tuned.lambda());
    for (int k = 0; k < 2; k++) {
      assertThat(Vectors.scaled(scales[k], tuned.models().get(k).coefficients()))
          .containsExactly(given.models().get(k).coefficients(), within(1.0));
    }
  }

  @Test
  void aGivenLambdaServesTheTargetsAsTheyAre() {
    Samples rows = draw(1e5);
    Fit fit =
        joint("lasso")
            .tune(rows, new AutoTuner(), TuningOptions.DEFAULT.withLambdas(1e4, 5e3))
            .fit();
    assertThat(fit.models().get(0).coefficients()).containsOnly(0);
  }

  @ParameterizedTest
  @CsvSource({"0,0", "7,0", "7,1"})
  void aTargetWithoutNoiseAddsNothingToTheRisk(double level, double slope) {
    Samples rows = draw(1e5);
    double[] exact =
        Vectors.of(
            rows.rows(), i -> rows.offsets()[i] + level + slope * rows.features().column(0)[i]);
    assertThat(tune(joint("lasso"), rows.withResponses(exact, rows.responses()[1])).risk().value())
        .isCloseTo(
            tune(Fixtures.estimator("squared", "lasso", "auto"), alone(rows, 1)).risk().value(),
            withinPercentage(1));
  }
}
