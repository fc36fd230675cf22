package org.onsager.algorithms.stop;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.onsager.algorithms.Fixtures;
import org.onsager.algorithms.filter.Nesterov;
import org.onsager.algorithms.filtered.FilterEstimator;
import org.onsager.algorithms.filtered.FilterFit;
import org.onsager.algorithms.filtered.FilterOptions;
import org.onsager.algorithms.fit.KernelModel;
import org.onsager.algorithms.fit.Samples;
import org.onsager.algorithms.kernel.GaussianKernel;
import org.onsager.algorithms.kernel.PolynomialKernel;
import org.onsager.core.NoAnswerException;
import org.onsager.core.filter.SpectralFilter;
import org.onsager.core.filter.StoppingRule;
import org.onsager.core.function.Loss;
import org.onsager.core.function.Metric;
import org.onsager.core.linear.DenseMatrix;
import org.onsager.core.linear.LinearAlgebra;
import org.onsager.core.linear.Vectors;

class StoppingRulesTest {
  private static final LinearAlgebra ALGEBRA = Fixtures.ALGEBRA;
  private static final Loss SQUARED = Fixtures.loss("squared");
  private static final FilterOptions KERNEL =
      FilterOptions.DEFAULT.withKernel(new GaussianKernel(0.6));

  private static Samples wave(int rows, double noise, long seed) {
    SplittableRandom random = new SplittableRandom(seed);
    double[] a = Vectors.gaussian(rows, random);
    double[] b = Vectors.gaussian(rows, random);
    return Samples.of(
        DenseMatrix.wrapColumns(rows, a, b),
        Vectors.of(rows, i -> 5 + Math.sin(2 * a[i]) * b[i] + noise * random.nextGaussian()));
  }

  private static FilterEstimator estimator(String filter, FilterOptions options) {
    return new FilterEstimator(
        Fixtures.CONTEXT.create(SpectralFilter.KIND, filter), SQUARED, options, ALGEBRA);
  }

  private static StoppingRule rule(String spec) {
    return Fixtures.CONTEXT.create(StoppingRule.KIND, spec);
  }

  @ParameterizedTest
  @CsvSource({
    "nu, holdout",
    "nu, cv",
    "nu, gcv",
    "nu, discrepancy:variance=0.25",
    "nesterov, discrepancy",
    "gradient-descent, holdout",
    "tikhonov, gcv",
    "truncated-svd, cv:folds=3",
    "conjugate-gradient, cv"
  })
  void eachRuleLandsNearTheLeastExcessRisk(String filter, String rule) {
    Samples training = wave(400, 0.5, 1);
    FilterOptions options = KERNEL.watching(wave(1000, 0, 2));
    double least =
        estimator("nu", options).fitIterations(training, 200).curve().stream()
            .mapToDouble(stage -> stage.watched().get(0).value())
            .min()
            .orElseThrow();
    FilterFit fit = estimator(filter, options).fit(training, rule(rule));
    assertThat(fit.stop().settled()).isTrue();
    assertThat(fit.curve().get(0).watched().get(0).value()).isGreaterThan(4 * least);
    assertThat(fit.last().watched().get(0).value()).isLessThan(2 * least);
  }

  @Test
  void leaveOneOutFoldsEqualTrueRefits() {
    Samples samples = Fixtures.synthetic(12, 3, 1, 3);
    FilterOptions options = FilterOptions.DEFAULT.withStandardization(false).withStep(0.1);
    double[] squares =
        Vectors.of(
            12,
            left -> {
              Samples rest =
                  samples.selectRows(IntStream.range(0, 12).filter(i -> i != left).toArray());
              return Math.pow(
                  estimator("nu", options)
                          .fitIterations(rest, 4)
                          .model()
                          .link(samples.features(), ALGEBRA)[left]
                      - samples.labels()[left],
                  2);
            });
    FilterFit.Stage stage =
        estimator("nu", options).fit(samples, rule("cv:folds=12")).curve().get(4);
    assertThat(stage.heldOut().orElseThrow().value())
        .isCloseTo(Vectors.mean(squares), within(1e-10));
    assertThat(stage.gap().orElseThrow()).isPositive();
  }

  @Test
  void aPrioriTimesFollowTheBounds() {
    Samples samples = wave(256, 0.5, 4);
    assertThat(estimator("gradient-descent", KERNEL).fit(samples, rule("a-priori")).last().index())
        .isEqualTo(16);
    assertThat(estimator("nu", KERNEL).fit(samples, rule("a-priori")).last().index()).isEqualTo(4);
    assertThat(
            estimator("gradient-descent", KERNEL)
                .fit(samples, rule("a-priori:regime=easy,smoothness=1"))
                .last()
                .index())
        .isEqualTo(4);
    // The qualification caps the smoothness at ½, and 256^(1/6) is 2.5.
    assertThat(
            estimator("nu", KERNEL)
                .fit(samples, rule("a-priori:regime=easy,smoothness=50"))
                .last()
                .index())
        .isEqualTo(3);
    assertThat(estimator("nu", KERNEL).fit(samples, rule("a-priori:regime=hard")).last().index())
        .isEqualTo(16);
  }

  @Test
  void rulesBuiltInJavaAreThoseOfTheirSpecifications() {
    assertThat(
            Stream.of(
                APriori.basic(),
                APriori.easy(2),
                APriori.hard(0.5),
                new Discrepancy(),
                new Discrepancy(3)))
        .map(rule -> rule.spec().toString())
        .containsExactly(
            "a-priori:regime=basic",
            "a-priori:regime=easy,smoothness=2",
            "a-priori:regime=hard,exponent=0.5",
            "discrepancy",
            "discrepancy:variance=3");
  }

  @Test
  void aSearchThatRunsOutSaysSo() {
    assertThat(
            estimator("gradient-descent", KERNEL.withMaxIterations(20))
                .fit(wave(200, 0, 5), rule("holdout"))
                .stop()
                .settled())
        .isFalse();
    assertThatThrownBy(
            () ->
                estimator("nu", FilterOptions.DEFAULT.withMaxIterations(50))
                    .fit(wave(50, 1, 5), rule("discrepancy:variance=1e-6")))
        .isInstanceOf(NoAnswerException.class);
  }

  @Test
  void aConstantTargetIsPredictedFarFromTheData() {
    Samples constant = Samples.of(wave(30, 0, 6).features(), Vectors.filled(30, 100));
    for (String filter : List.of("nu", "tikhonov", "conjugate-gradient")) {
      assertThat(
              estimator(filter, KERNEL)
                  .fit(constant, rule("holdout"))
                  .model()
                  .link(DenseMatrix.ofRows(new double[] {1e3, -1e3}), ALGEBRA))
          .containsExactly(100);
    }
  }

  /** A quadratic kernel on two columns has rank 6, so 30 centres span it. */
  @ParameterizedTest
  @CsvSource({"squared, nu", "huber, nesterov"})
  void nystromEqualsTheFullKernelWhenTheCentresSpanIt(String loss, String filter) {
    Samples samples = wave(150, 0.3, 7).withWeights(Vectors.of(150, i -> 1 + i % 2));
    Function<FilterOptions, FilterFit> fit =
        options ->
            new FilterEstimator(
                    Fixtures.CONTEXT.create(SpectralFilter.KIND, filter),
                    Fixtures.loss(loss),
                    options.withKernel(new PolynomialKernel(2)).withStep(0.1),
                    ALGEBRA)
                .fit(samples, rule("cv:folds=3"));
    FilterFit full = fit.apply(FilterOptions.DEFAULT);
    FilterFit nystrom = fit.apply(FilterOptions.DEFAULT.withCenters(30));
    assertThat(((KernelModel) nystrom.model()).centers().length).isEqualTo(30);
    assertThat(nystrom.curve().get(6).heldOut().orElseThrow().value())
        .isCloseTo(full.curve().get(6).heldOut().orElseThrow().value(), within(1e-8));
    assertThat(nystrom.model().link(samples.features(), ALGEBRA))
        .containsExactly(full.model().link(samples.features(), ALGEBRA), within(1e-6));
  }

  @Test
  void aFullKernelThatCannotFitIsRefusedAtOnce() {
    assertThatThrownBy(() -> estimator("nu", KERNEL).fit(wave(200_000, 1, 8), rule("holdout")))
        .hasMessageContainingAll("GB", "centers(1000)");
  }

  @Test
  void kernelLogisticClassificationLearnsACircle() {
    Function<Samples, Samples> circle =
        rows ->
            Samples.of(
                rows.features(),
                Vectors.of(
                    rows.rows(),
                    i ->
                        Math.hypot(
                                    rows.features().entries(0).value(i),
                                    rows.features().entries(1).value(i))
                                < 1.2
                            ? 1
                            : -1));
    FilterFit fit =
        new FilterEstimator(
                new Nesterov(2),
                Fixtures.loss("logistic"),
                FilterOptions.DEFAULT
                    .withKernel(new GaussianKernel())
                    .withMetric(Metric.MISCLASSIFICATION)
                    .watching(circle.apply(wave(1000, 0, 10))),
                ALGEBRA)
            .fit(circle.apply(wave(300, 0, 9)), rule("cv:folds=5"));
    assertThat(fit.last().watched().get(0).value()).isLessThan(0.06);
  }

  @ParameterizedTest
  @CsvSource({"gradient-descent, 63, 10.62", "nu, 9, 10.63", "nesterov, 17, 10.62"})
  @Tag("slow")
  void reproducesThePumadynFigures(String filter, int best, double error) {
    Samples all = Fixtures.data("pumadyn8nh.csv");
    FilterOptions options =
        FilterOptions.DEFAULT
            .withKernel(new GaussianKernel(1.2))
            .withStandardization(false)
            .watching(all.selectRows(IntStream.range(4096, 8192).toArray()));
    FilterFit.Stage least =
        Collections.min(
            estimator(filter, options)
                .fitIterations(all.selectRows(IntStream.range(0, 4096).toArray()), best + 12)
                .curve(),
            Comparator.comparingDouble(stage -> stage.watched().get(0).value()));
    assertThat(least.index()).isEqualTo(best);
    assertThat(least.watched().get(0).value()).isCloseTo(error, within(0.005));
  }
}
