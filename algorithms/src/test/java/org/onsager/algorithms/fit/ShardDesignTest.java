package org.onsager.algorithms.fit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.onsager.algorithms.Fixtures;
import org.onsager.algorithms.shard.Shard;
import org.onsager.algorithms.shard.Shards;
import org.onsager.algorithms.tune.KFold;
import org.onsager.core.function.Metric;
import org.onsager.core.linear.DenseMatrix;
import org.onsager.core.linear.Matrix;
import org.onsager.core.linear.Vectors;
import org.onsager.core.solver.Control;
import org.onsager.core.solver.Solution;
import org.onsager.core.validation.Resampling;
import org.onsager.core.validation.Risk;

/** Fits to shards against fits to the same rows in memory. */
final class ShardDesignTest {
  private static final Control TIGHT = Control.DEFAULT.withTolerance(1e-12);

  /** Row i is in fold i mod folds, and each fold is cut into shards of uneven size. */
  private static final class Pieces implements Shards {
    private final List<Shard> shards = new ArrayList<>();
    private final int columns;
    private final int folds;
    private int passes;

    Pieces(Samples samples, int folds) {
      this.columns = samples.features().columns();
      this.folds = folds;
      for (int fold = 0; fold < folds; fold++) {
        for (int piece = 0; piece < 3; piece++) {
          int remainder = fold;
          int part = piece;
          Samples rows =
              samples.selectRows(
                  IntStream.range(0, samples.rows())
                      .filter(
                          i ->
                              i % folds == remainder
                                  && part == (i < folds ? 0 : i < samples.rows() / 3 ? 1 : 2))
                      .toArray());
          shards.add(
              new Shard(rows.features(), rows.labels(), rows.weights(), rows.offsets(), fold));
        }
      }
    }

    @Override
    public int columns() {
      return columns;
    }

    @Override
    public int folds() {
      return folds;
    }

    @Override
    public <R extends Serializable> Map<Integer, R> summarize(Summary<R> summary) {
      passes++;
      Map<Integer, R> parts = new HashMap<>();
      shards.forEach(
          shard ->
              summary
                  .of(shard, Fixtures.CONTEXT)
                  .forEach((key, part) -> parts.merge(key, part, summary::merge)));
      return parts;
    }
  }

  private static Samples samples(String loss, double filled) {
    SplittableRandom random = new SplittableRandom(4);
    return Fixtures.labelledFor(Fixtures.loss(loss), Fixtures.synthetic(240, 9, filled, 4))
        .withWeights(random.doubles(240, 0.2, 3).toArray())
        .withOffsets(random.doubles(240, -0.3, 0.3).toArray());
  }

  private static void assertSame(Fit expected, Fit actual) {
    assertThat(actual.lambda()).isCloseTo(expected.lambda(), within(1e-9 * expected.lambda()));
    assertArrayEquals(expected.model().coefficients(), actual.model().coefficients(), 1e-8);
    assertThat(actual.model().intercept())
        .isCloseTo(
            expected.model().intercept(),
            within(1e-8 * (1 + Math.abs(expected.model().intercept()))));
    assertThat(actual.solution().last().objective())
        .isCloseTo(expected.solution().last().objective(), within(1e-9));
  }

  @ParameterizedTest
  @CsvSource({
    "squared, lasso, 1, true, true",
    "squared, ridge, 0.4, false, true",
    "squared, elastic-net, 1, true, false",
    "logistic, lasso, 0.4, true, true",
    "poisson, elastic-net, 1, false, false",
    "huber, non-negative-lasso, 1, true, true",
    "squared-hinge, ridge, 1, true, true"
  })
  void tunedPathsAreThoseOfGivenFolds(
      String loss, String penalty, double filled, boolean intercept, boolean standardize) {
    Samples samples = samples(loss, filled);
    Estimator estimator =
        Fixtures.estimator(loss, penalty, "newton")
            .withControl(TIGHT)
            .withIntercept(intercept)
            .withStandardization(standardize)
            .withPenaltyFactors(new double[] {1, 0, 2, 1, 1, 1, 1, 1, 0.5});
    TunedFit local =
        estimator.tune(
            samples,
            new KFold(),
            TuningOptions.DEFAULT.withFolds(
                new Resampling.Groups(IntStream.range(0, 240).map(i -> i % 4).toArray())));
    Pieces pieces = new Pieces(samples, 4);
    TunedFit pooled =
        estimator
            .design(pieces)
            .tune(List.of(Fixtures.penalty(penalty)), new KFold(), TuningOptions.DEFAULT);
    assertThat(pooled.path()).hasSameSizeAs(local.path());
    assertThat(pooled.chosen()).isEqualTo(local.chosen());
    assertThat(pooled.withinOneStandardError()).isEqualTo(local.withinOneStandardError());
    for (int k = 0; k < local.path().size(); k++) {
      assertSame(local.path().get(k), pooled.path().get(k));
      Risk risk = local.assessment().risk(k);
      assertThat(pooled.assessment().risk(k).value()).isCloseTo(risk.value(), within(1e-8));
      assertThat(pooled.assessment().risk(k).standardError().orElseThrow())
          .isCloseTo(risk.standardError().orElseThrow(), within(1e-8));
    }
    // Five paths that did not share their passes would take several times this.
    assertThat(pieces.passes)
        .isLessThanOrEqualTo(loss.equals("squared") ? 1 : 12 * local.path().size());
  }

  @ParameterizedTest
  @ValueSource(strings = {"squared", "logistic"})
  void aTimeStampAndAConstantColumnCostNoDigits(String loss) {
    Samples plain = samples(loss, 1);
    double[] stamps =
        Vectors.of(240, i -> 1.7e12 + Math.rint(8 * plain.features().entries(0).value(i)));
    Samples samples =
        Samples.of(
            DenseMatrix.wrapColumns(
                240, stamps, Vectors.filled(240, 0.1), plain.features().column(3)),
            plain.labels());
    Estimator estimator = Fixtures.estimator(loss, "none", "newton").withControl(TIGHT);
    Fit pooled = estimator.design(new Pieces(samples, 3)).fit(Fixtures.penalty("none"), 0);
    assertSame(estimator.fit(samples, 0), pooled);
    assertThat(pooled.constantColumns()).containsExactly(1);
  }

  @Test
  void anExactFitConverges() {
    Matrix features = samples("squared", 1).features();
    double[] truth = Vectors.of(9, j -> j - 4);
    Samples samples = Samples.of(features, features.times(truth, Fixtures.ALGEBRA));
    assertArrayEquals(
        truth,
        Fixtures.estimator("squared", "none", "auto")
            .design(new Pieces(samples, 1))
            .fit(Fixtures.penalty("none"), 0)
            .model()
            .coefficients(),
        1e-11);
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void separableRowsHaveNoFiniteOptimum(boolean wholly) {
    Samples plain = samples("logistic", 1);
    double[] flag = Vectors.of(240, i -> plain.labels()[i] > 0 && (wholly || i < 20) ? 1 : 0);
    Samples samples =
        Samples.of(DenseMatrix.wrapColumns(240, flag, plain.features().column(3)), plain.labels());
    Design surveyed =
        Fixtures.estimator("logistic", "ridge", "auto").design(new Pieces(samples, 2));
    assertThat(surveyed.fit(Fixtures.penalty("ridge"), 0).solution().status())
        .isEqualTo(Solution.Status.NO_FINITE_OPTIMUM);
    assertThat(surveyed.fit(Fixtures.penalty("ridge"), 1e-3).solution().converged()).isTrue();
  }

  @Test
  void refusalsNameTheirCause() {
    Samples samples = samples("logistic", 1);
    Estimator logistic = Fixtures.estimator("logistic", "lasso", "auto");
    assertThatThrownBy(
            () -> Fixtures.estimator("hinge", "ridge", "auto").design(new Pieces(samples, 2)))
        .hasMessageContaining("smooth loss");
    assertThatThrownBy(
            () -> Fixtures.estimator("logistic", "slope", "auto").design(new Pieces(samples, 2)))
        .hasMessageContaining("cannot take the penalty 'slope");
    assertThatThrownBy(
            () ->
                logistic
                    .design(new Pieces(samples, 2))
                    .tune(
                        List.of(Fixtures.penalty("lasso")),
                        new KFold(),
                        TuningOptions.DEFAULT.withMetric(Metric.AUC)))
        .hasMessageContaining("auc");
    assertThatThrownBy(
            () ->
                logistic
                    .design(
                        new Pieces(
                            Samples.of(samples.features(), Vectors.of(240, i -> i == 1 ? 1 : -1)),
                            2))
                    .tune(List.of(Fixtures.penalty("lasso")), new KFold(), TuningOptions.DEFAULT))
        .hasMessageContaining("Without fold 1");
    Matrix tiny =
        DenseMatrix.wrapColumns(240, Vectors.scaled(1e-170, samples.features().column(0)));
    assertThatThrownBy(
            () ->
                logistic
                    .design(new Pieces(Samples.of(tiny, samples.labels()), 2))
                    .fit(Fixtures.penalty("lasso"), 1))
        .hasMessageContaining("change its unit");
  }
}
