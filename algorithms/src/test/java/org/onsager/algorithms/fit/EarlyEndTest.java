package org.onsager.algorithms.fit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.Arrays;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.onsager.algorithms.Fixtures;
import org.onsager.algorithms.tune.AutoTuner;
import org.onsager.core.linear.DenseMatrix;
import org.onsager.core.linear.Vectors;
import org.onsager.core.plugin.Spec;
import org.onsager.core.validation.Tuner;

class EarlyEndTest {
  /** The twin is the same grid given by hand, which is solved whole. */
  @ParameterizedTest
  @CsvSource({
    "squared, lasso, auto, 300, 120, 1",
    "squared, lasso, cv, 300, 120, 1",
    "squared, elastic-net, gcv, 150, 400, 1",
    "logistic, lasso, auto, 400, 100, 1",
    "logistic, ridge, cv, 200, 60, 1",
    "poisson, lasso, auto, 600, 200, 0.2",
    "huber, lasso, cv, 200, 80, 1"
  })
  void aShortPathChoosesAsTheWholeOne(
      String loss, String penalty, String method, int rows, int columns, double filled) {
    Samples samples =
        Fixtures.labelledFor(Fixtures.loss(loss), Fixtures.synthetic(rows, columns, filled, 3));
    Estimator estimator = Fixtures.estimator(loss, penalty, "auto");
    Tuner tuner = Fixtures.CONTEXT.create(Tuner.KIND, Spec.of(method));
    TunedFit early = estimator.tune(samples, tuner, TuningOptions.DEFAULT);
    double[] grid =
        (early.endedEarly() ? estimator.path(samples) : early.path())
            .stream().mapToDouble(Fit::lambda).toArray();
    TunedFit whole = estimator.tune(samples, tuner, TuningOptions.DEFAULT.withLambdas(grid));

    assertThat(whole.path()).hasSize(grid.length).hasSizeGreaterThan(99);
    assertThat(whole.endedEarly()).isFalse();
    assertThat(early.endedEarly()).isEqualTo(early.path().size() < 100);
    if (!penalty.equals("ridge")) {
      assertThat(early.endedEarly()).isTrue();
    }
    assertThat(early.chosen()).isEqualTo(whole.chosen());
    assertThat(early.withinOneStandardError()).isEqualTo(whole.withinOneStandardError());
    assertThat(early.risk().value()).isCloseTo(whole.risk().value(), withinPercentage(1e-3));
  }

  /** Noise enters first, since neither twin alone is correlated with the label. */
  @Test
  void aSignalInTheDifferenceOfTwinColumnsIsStillFound() {
    SplittableRandom random = new SplittableRandom(1);
    int rows = 400;
    double[][] columns = new double[30][];
    Arrays.setAll(columns, j -> Vectors.of(rows, i -> random.nextGaussian()));
    double[] signal = columns[1];
    columns[1] = Vectors.plus(columns[0], 0.01, signal);
    double[] labels = Vectors.of(rows, i -> signal[i] + 0.3 * random.nextGaussian());
    TunedFit tuned =
        Fixtures.estimator("squared", "lasso", "auto")
            .tune(
                Samples.of(DenseMatrix.wrapColumns(rows, columns), labels),
                new AutoTuner(),
                TuningOptions.DEFAULT);
    assertThat(tuned.risk().value()).isLessThan(0.12);
  }
}
