package org.onsager.algorithms.fit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.onsager.algorithms.Fixtures;
import org.onsager.algorithms.tune.AutoTuner;
import org.onsager.algorithms.tune.KFold;
import org.onsager.algorithms.tune.LeaveOneOut;
import org.onsager.core.linear.SparseBuilder;
import org.onsager.core.linear.SparseMatrix;
import org.onsager.core.linear.Vectors;
import org.onsager.core.solver.Solution;
import org.onsager.core.validation.Resampling;
import org.onsager.core.validation.Risk;
import org.onsager.core.validation.Tuner;

/** What {@code auto} spares on large data, beside the tuner that spares nothing. */
class EconomiesTest {
  private static TunedFit auto(Estimator estimator, Samples samples) {
    return estimator.tune(samples, new AutoTuner(), TuningOptions.DEFAULT);
  }

  private static Samples samples(String loss, int rows, int columns, double filled) {
    return Fixtures.labelledFor(Fixtures.loss(loss), Fixtures.synthetic(rows, columns, filled, 5));
  }

  /** In turn: strides, thinned rows, rough folds on sparse data, and those under kinks. */
  @Tag("slow")
  @ParameterizedTest
  @CsvSource({
    "logistic, lasso, 2500, 60, 1, alo",
    "poisson, ridge, 31000, 4, 1, alo",
    "squared, lasso, 1500, 700, 0.05, cv",
    "hinge, ridge, 1100, 20, 1, cv",
    "absolute, lasso, 700, 30, 1, cv"
  })
  void theChoiceIsAsGoodAndItsRiskAsTrue(
      String loss, String penalty, int rows, int columns, double filled, String method) {
    Samples samples = samples(loss, rows, columns, filled);
    Estimator estimator = Fixtures.estimator(loss, penalty, "auto");
    TunedFit quick = auto(estimator, samples);
    assertThat(quick.assessment().method().spec().name()).isEqualTo(method);

    int first = Math.max(0, quick.chosen() - 6);
    double[] near = quick.path().stream().skip(first).limit(13).mapToDouble(Fit::lambda).toArray();
    Tuner plain = method.equals("cv") ? new KFold() : new LeaveOneOut();
    TunedFit exact = estimator.tune(samples, plain, TuningOptions.DEFAULT.withLambdas(near));
    double error = exact.risk().standardError().orElseThrow();
    for (int k = 0; k < near.length; k++) {
      assertThat(quick.assessment().risk(first + k).value())
          .isCloseTo(exact.assessment().risk(k).value(), within(0.1 * error));
      assertThat(quick.path().get(first + k).solution().optimum().objective())
          .isCloseTo(exact.path().get(k).solution().optimum().objective(), within(1e-7));
    }
    assertThat(exact.assessment().risk(quick.chosen() - first).value())
        .isCloseTo(exact.risk().value(), within(0.1 * error));
    assertThat(quick.risk().standardError().orElseThrow()).isCloseTo(error, within(0.1 * error));
  }

  @Test
  void aLassoOnRareLevelsIsTunedByFolds() {
    SplittableRandom random = new SplittableRandom(1);
    int levels = 200;
    int[] level = random.ints(5L * levels, 0, levels).toArray();
    double[] effects = Vectors.gaussian(levels, random);
    SparseBuilder builder = SparseMatrix.builder();
    IntStream.range(0, level.length).forEach(i -> builder.add(i, level[i], 1));
    Samples samples =
        Samples.of(
            builder.build(level.length, levels),
            Vectors.of(level.length, i -> 0.6 * effects[level[i]] + random.nextGaussian()));
    Estimator estimator = Fixtures.estimator("squared", "lasso", "auto");

    assertThat(auto(estimator, samples).assessment().reason())
        .contains("K-fold", "rest on a few rows");
    assertThat(
            estimator.tune(samples, new LeaveOneOut(), TuningOptions.DEFAULT).assessment().reason())
        .contains("overstates");
  }

  @Test
  void aFewRowsOfHighLeverageAreRefittedAsLeavingOneOutWould() {
    Samples samples = Fixtures.data("wdbc.csv");
    Estimator estimator = Fixtures.estimator("logistic", "lasso", "auto");
    Samples signed = Fixtures.labelledFor(Fixtures.loss("logistic"), samples);
    TunedFit tuned = auto(estimator, signed);
    assertThat(tuned.assessment().reason()).contains("could be refitted");

    Risk refitted =
        estimator
            .tune(
                signed,
                new KFold(),
                TuningOptions.DEFAULT
                    .withLambdas(tuned.fit().lambda())
                    .withFolds(new Resampling.Folds(signed.rows())))
            .risk();
    assertThat(tuned.risk().value())
        .isCloseTo(refitted.value(), within(0.25 * refitted.standardError().orElseThrow()));
  }

  /**
   * In turn: screened rows, a Huber loss that is all but kinked, and gradients in place of a
   * factor.
   */
  @ParameterizedTest
  @CsvSource({
    "quantile:level=0.9, ridge, 600, 4, 1, gvamp",
    "huber:delta=1e-3, lasso, 800, 10, 1, newton",
    "huber:delta=5e-3, ridge, 700, 600, 0.01, fista",
    "huber:delta=5e-3, lasso, 1500, 500, 0.01, newton"
  })
  void kinkedFitsAgreeWithAnotherSolver(
      String loss, String penalty, int rows, int columns, double filled, String other) {
    Samples samples = samples(loss, rows, columns, filled);
    double lambda = loss.startsWith("huber") ? 2e-5 : 0.01;
    Solution quick = Fixtures.estimator(loss, penalty, "auto").fit(samples, lambda).solution();
    double objective =
        Fixtures.estimator(loss, penalty, other)
            .fit(samples, lambda)
            .solution()
            .optimum()
            .objective();

    assertThat(quick.solver().name()).isEqualTo("augmented-lagrangian");
    assertThat(quick.optimum().objective()).isCloseTo(objective, within(1e-7 * objective));
  }
}
