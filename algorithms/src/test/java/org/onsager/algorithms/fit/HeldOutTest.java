package org.onsager.algorithms.fit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.onsager.algorithms.Fixtures.ALGEBRA;
import static org.onsager.algorithms.Fixtures.estimator;
import static org.onsager.algorithms.Fixtures.loss;
import static org.onsager.algorithms.Fixtures.penalty;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.onsager.algorithms.Fixtures;
import org.onsager.algorithms.filter.NuMethod;
import org.onsager.algorithms.filtered.FilterEstimator;
import org.onsager.algorithms.filtered.FilterFit;
import org.onsager.algorithms.filtered.FilterOptions;
import org.onsager.algorithms.kernel.GaussianKernel;
import org.onsager.algorithms.risk.Scorer;
import org.onsager.algorithms.stop.CrossValidatedStop;
import org.onsager.algorithms.tune.KFold;
import org.onsager.algorithms.tune.LeaveOneOut;
import org.onsager.core.function.Metric;
import org.onsager.core.validation.Resampling;

class HeldOutTest {
  private static final Samples ROWS = Fixtures.synthetic(60, 8, 1, 3);

  private static double meanSquare(HeldOut held) {
    return new Scorer(loss("squared"), Metric.MSE)
        .score(held.links()[0], held.rows().labels(), held.rows().weights())
        .value();
  }

  @Test
  void leftOutLinksGiveTheChosenRisk() {
    Estimator ridge = estimator("squared", "ridge", "auto");
    TunedFit tuned =
        ridge.tune(ROWS, new LeaveOneOut(), TuningOptions.DEFAULT.withOneStandardError(true));
    HeldOut held = tuned.heldOut().orElseThrow();
    assertThat(meanSquare(held)).isCloseTo(tuned.risk().value(), within(1e-10));
    assertThat(ridge.design(ROWS).leftOut(penalty("ridge"), tuned.fit()).orElseThrow().links()[0])
        .containsExactly(held.links()[0], within(1e-8));
  }

  /** The AUC pools links without their folds' levels, which the predictions must keep. */
  @Test
  void outOfFoldLinksAreThoseOfRefits() {
    Samples rows = Fixtures.labelledFor(loss("logistic"), ROWS);
    Estimator logistic = estimator("logistic", "ridge", "auto");
    int[] halves = IntStream.range(0, rows.rows()).map(i -> i / 30).toArray();
    TunedFit tuned =
        logistic.tune(
            rows,
            new KFold(),
            TuningOptions.DEFAULT.withMetric(Metric.AUC).withFolds(new Resampling.Groups(halves)));
    Fit refit =
        logistic.fit(rows.selectRows(IntStream.range(30, 60).toArray()), tuned.fit().lambda());
    assertThat(Arrays.copyOf(tuned.heldOut().orElseThrow().links()[0], 30))
        .containsExactly(
            Arrays.copyOf(refit.model().link(rows.features(), ALGEBRA), 30), within(1e-6));
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 20})
  void filterLinksGiveTheRulesRisk(int centres) {
    FilterOptions options =
        centres == 0
            ? FilterOptions.DEFAULT
            : FilterOptions.DEFAULT.withKernel(new GaussianKernel(3)).withCenters(centres);
    FilterFit fit =
        new FilterEstimator(new NuMethod(1), loss("squared"), options, ALGEBRA)
            .fit(ROWS, new CrossValidatedStop(3));
    assertThat(meanSquare(fit.heldOut().orElseThrow()))
        .isCloseTo(fit.stop().risk().orElseThrow().value(), within(1e-8));
  }

  @Test
  void manyRowsAreSampledEvenly() {
    int[] sample = HeldOut.sample(IntStream.range(0, 100_000).toArray());
    assertThat(sample).hasSize(20_000).isSorted();
    assertThat(Arrays.stream(sample).filter(i -> i % 2 == 0 && i < 50_000).count())
        .isBetween(4800L, 5200L);
  }
}
