package org.onsager.algorithms.tune;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.onsager.algorithms.Fixtures;
import org.onsager.algorithms.fit.Estimator;
import org.onsager.algorithms.fit.Fit;
import org.onsager.algorithms.fit.Samples;
import org.onsager.algorithms.fit.TunedFit;
import org.onsager.algorithms.fit.TuningOptions;
import org.onsager.algorithms.risk.Scorer;
import org.onsager.core.function.Regularizer;
import org.onsager.core.linear.DenseMatrix;
import org.onsager.core.linear.LinearAlgebra;
import org.onsager.core.linear.Matrix;
import org.onsager.core.linear.Vectors;
import org.onsager.core.solver.Control;
import org.onsager.core.solver.Problem;
import org.onsager.core.solver.Solver;
import org.onsager.core.validation.Resampling;
import org.onsager.core.validation.Risk;
import org.onsager.core.validation.Tuner;

class TunersTest {
  private static final LinearAlgebra ALGEBRA = Fixtures.ALGEBRA;

  /** The error of n refits, each with one weight set to 0 and nothing else changed. */
  private static double[] trueLeaveOneOut(Estimator estimator, Samples samples, List<Fit> path) {
    Problem whole = estimator.problem(samples);
    Matrix matrix = whole.design().toMatrix(ALGEBRA);
    double[][] links = new double[path.size()][whole.rows()];
    ALGEBRA.forEach(
        whole.rows(),
        left -> {
          int[] rest = IntStream.range(0, whole.rows()).filter(i -> i != left).toArray();
          Solver.Session session =
              Fixtures.solver("auto")
                  .open(
                      new Problem(
                          matrix.selectRows(rest),
                          Vectors.select(whole.labels(), rest),
                          Vectors.select(whole.weights(), rest),
                          Vectors.select(whole.offsets(), rest),
                          whole.loss(),
                          whole.penalty(),
                          whole.start()),
                      Control.DEFAULT.withTolerance(1e-11));
          Matrix row = matrix.selectRows(new int[] {left});
          for (int k = 0; k < path.size(); k++) {
            links[k][left] =
                row.times(session.solve(path.get(k).lambda()).optimum().coefficients(), ALGEBRA)[0]
                    + whole.offsets()[left];
          }
        });
    return Arrays.stream(links)
        .mapToDouble(
            z ->
                new Scorer(whole.loss(), whole.loss().metric())
                    .score(z, whole.labels(), whole.weights())
                    .value())
        .toArray();
  }

  private static void assertNearTrueRefits(
      Estimator estimator, Samples samples, TuningOptions options, double percent) {
    TunedFit tuned = estimator.tune(samples, new LeaveOneOut(), options);
    double[] expected = trueLeaveOneOut(estimator, samples, tuned.path());
    for (int k = 0; k < expected.length; k++) {
      assertThat(tuned.assessment().risk(k).value())
          .as("lambda %d", k)
          .isCloseTo(expected[k], withinPercentage(percent));
    }
  }

  @ParameterizedTest
  @CsvSource({"40, 8", "20, 250"})
  void leaveOneOutIsExactForRidge(int rows, int columns) {
    Samples samples =
        Fixtures.synthetic(rows, columns, 0.8, 1)
            .withWeights(Vectors.of(rows, i -> 1 + i % 3))
            .withOffsets(Vectors.of(rows, i -> 0.05 * i));
    assertNearTrueRefits(
        Fixtures.estimator("squared", "ridge", "auto")
            .withPenaltyFactors(Vectors.of(columns, j -> j == 1 ? 0 : 1 + j % 2)),
        samples,
        TuningOptions.DEFAULT.withLambdas(10, 0.3, 0.01),
        1e-6);
  }

  @Test
  void leaveOneOutRefitsTheIntercept() {
    Samples identity =
        Samples.of(
            DenseMatrix.ofRows(
                new double[] {1, 0, 0}, new double[] {0, 1, 0}, new double[] {0, 0, 1}),
            new double[] {0, 3, 6});
    TunedFit tuned =
        Fixtures.estimator("squared", "ridge", "auto")
            .withStandardization(false)
            .tune(identity, new AutoTuner(), TuningOptions.DEFAULT.withLambdas(5, 0.1));
    assertThat(tuned.assessment().risks())
        .hasSize(2)
        .allSatisfy(risk -> assertThat(risk.orElseThrow().value()).isCloseTo(13.5, within(1e-9)));
  }

  @Test
  @Tag("slow")
  void leaveOneOutFollowsTrueRefitsAlongTheDiabetesLassoPath() {
    assertNearTrueRefits(
        Fixtures.estimator("squared", "lasso", "auto"),
        Fixtures.data("diabetes.csv"),
        TuningOptions.DEFAULT,
        0.5);
  }

  @Test
  @Tag("slow")
  void leaveOneOutFollowsTrueRefitsForLogisticRidge() {
    assertNearTrueRefits(
        Fixtures.estimator("logistic", "ridge", "auto"),
        Fixtures.labelledFor(Fixtures.loss("logistic"), Fixtures.data("wdbc.csv")),
        TuningOptions.DEFAULT.withLambdas(0.1, 0.01),
        1.5);
  }

  @Test
  void updatedLeveragesEqualFreshOnes() {
    Samples samples = Fixtures.synthetic(60, 50, 1, 2);
    Estimator lasso = Fixtures.estimator("squared", "lasso", "auto");
    double[] grid = lasso.path(samples).stream().mapToDouble(Fit::lambda).toArray();
    TunedFit tuned =
        lasso.tune(samples, new LeaveOneOut(), TuningOptions.DEFAULT.withLambdas(grid));
    for (int k = 20; k < 100; k += 13) {
      assertThat(tuned.assessment().risk(k).value())
          .isCloseTo(
              lasso
                  .tune(
                      samples,
                      new LeaveOneOut(),
                      TuningOptions.DEFAULT.withLambdas(tuned.path().get(k).lambda()))
                  .risk()
                  .value(),
              withinPercentage(1e-4));
    }
  }

  @Test
  @Tag("slow")
  void onRiboflavinAutoFallsBackAndChoosesWell() {
    Samples riboflavin = Fixtures.data("riboflavin.csv");
    Estimator lasso = Fixtures.estimator("squared", "lasso", "auto");
    List<TunedFit> tuned =
        IntStream.range(0, 5)
            .mapToObj(
                seed ->
                    lasso.tune(riboflavin, new AutoTuner(), TuningOptions.DEFAULT.withSeed(seed)))
            .toList();
    assertThat(tuned.get(0).assessment().reason()).contains("K-fold", "high leverage");
    double[] truth =
        trueLeaveOneOut(
            lasso,
            riboflavin,
            Collections.max(tuned, Comparator.comparingInt(fit -> fit.path().size())).path());
    double median = tuned.stream().mapToDouble(fit -> truth[fit.chosen()]).sorted().toArray()[2];
    assertThat(median).isLessThan(1.15 * Arrays.stream(truth).min().orElseThrow());
  }

  @Test
  void gcvHasItsTextbookForm() {
    Samples samples = Fixtures.synthetic(30, 4, 1, 3);
    TunedFit tuned =
        Fixtures.estimator("squared", "ridge", "auto")
            .tune(samples, new Gcv(), TuningOptions.DEFAULT.withLambdas(0));
    assertThat(tuned.risk().value())
        .isCloseTo(
            2 * tuned.fit().solution().optimum().objective() / Math.pow(1 - 5.0 / 30, 2),
            within(1e-10));
  }

  @Test
  void givenFoldsAreTrueRefitsStandardisedInside() {
    Samples samples =
        Fixtures.synthetic(45, 5, 1, 4).withWeights(Vectors.of(45, i -> i == 7 ? 0 : 1));
    int[] groups = IntStream.range(0, 45).map(i -> 10 * (i % 3)).toArray();
    Estimator estimator = Fixtures.estimator("absolute", "ridge", "auto");
    double sum = 0;
    for (int fold = 0; fold < 3; fold++) {
      int held = fold;
      double[] links =
          estimator
              .fit(
                  samples.selectRows(IntStream.range(0, 45).filter(i -> i % 3 != held).toArray()),
                  0.2)
              .model()
              .link(samples.features(), ALGEBRA);
      sum +=
          IntStream.range(0, 45)
              .filter(i -> i % 3 == held && i != 7)
              .mapToDouble(i -> Math.abs(links[i] - samples.labels()[i]))
              .sum();
    }
    TunedFit tuned =
        estimator.tune(
            samples,
            new AutoTuner(),
            TuningOptions.DEFAULT.withLambdas(1, 0.2).withFolds(new Resampling.Groups(groups)));
    assertThat(tuned.assessment().risk(1).value()).isCloseTo(sum / 44, within(1e-6));
    assertThat(tuned.assessment().method().spec().name()).isEqualTo("cv");
    assertThat(tuned.folds()).hasValue(3);
  }

  @Test
  void autoSaysWhichMethodAndWhy() {
    Samples diabetes = Fixtures.data("diabetes.csv");
    TunedFit smooth =
        Fixtures.estimator("squared", "lasso", "auto")
            .tune(diabetes, new AutoTuner(), TuningOptions.DEFAULT.withOneStandardError(true));
    assertThat(smooth.assessment().reason()).startsWith("Leave-one-out was used");
    assertThat(smooth.chosen()).isLessThan(smooth.best());
    Risk least = smooth.assessment().risk(smooth.best());
    assertThat(least.value() + least.standardError().orElseThrow())
        .isBetween(smooth.risk().value(), smooth.assessment().risk(smooth.chosen() - 1).value());
    Estimator median = Fixtures.estimator("absolute", "lasso", "auto");
    assertThat(
            median
                .tune(diabetes, new AutoTuner(), TuningOptions.DEFAULT.withLambdas(0.1, 0.01))
                .assessment()
                .reason())
        .contains("no curvature");
    assertThatThrownBy(
            () -> median.tune(diabetes, new LeaveOneOut(), TuningOptions.DEFAULT.withLambdas(0.1)))
        .hasMessageContaining("Use cv");
  }

  @Test
  void thePathIsExtendedByThreeDecadesAtMost() {
    Matrix features = Fixtures.synthetic(50, 3, 1, 5).features();
    Samples noiseless = Samples.of(features, features.times(new double[] {1, 2, 3}, ALGEBRA));
    for (Tuner tuner : List.of(new LeaveOneOut(), new KFold())) {
      TunedFit tuned =
          Fixtures.estimator("squared", "lasso", "auto")
              .tune(noiseless, tuner, TuningOptions.DEFAULT);
      assertThat(tuned.fit().lambda() / tuned.path().get(0).lambda())
          .isCloseTo(1e-6, withinPercentage(1e-6));
      assertThat(tuned.notices()).singleElement().asString().contains("smallest lambda");
    }
  }

  @ParameterizedTest
  @ValueSource(doubles = {1e-8, 1e6, 1e15})
  void aTunedRidgeDoesNotDependOnTheResponsesUnit(double unit) {
    Samples samples = Fixtures.synthetic(40, 25, 1, 7);
    Estimator ridge = Fixtures.estimator("squared", "ridge", "auto");
    double risk = ridge.tune(samples, new AutoTuner(), TuningOptions.DEFAULT).risk().value();
    assertThat(
            ridge
                    .tune(
                        Samples.of(samples.features(), Vectors.scaled(unit, samples.labels())),
                        new AutoTuner(),
                        TuningOptions.DEFAULT)
                    .risk()
                    .value()
                / (unit * unit))
        .isCloseTo(risk, withinPercentage(1));
  }

  @Test
  void aSparseSignalChoosesTheLassoEndOfTheElasticNet() {
    Matrix features = Fixtures.synthetic(50, 120, 1, 6).features();
    Samples sparse =
        Samples.of(
            features,
            Vectors.plus(features.column(3), 0.1, Vectors.gaussian(50, new SplittableRandom(1))));
    List<Regularizer> penalties =
        List.of(Fixtures.penalty("ridge"), Fixtures.penalty("elastic-net:l1-ratio=0.9"));
    TunedFit tuned =
        Fixtures.estimator("squared", "ridge", "auto")
            .tune(sparse, penalties, new AutoTuner(), TuningOptions.DEFAULT);
    assertThat(tuned.regularizer()).isSameAs(penalties.get(1));
  }
}
