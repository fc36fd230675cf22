package org.onsager.app.report;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.OptionalDouble;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.onsager.algorithms.filter.ConjugateGradient;
import org.onsager.algorithms.filter.Landweber;
import org.onsager.algorithms.filter.Tikhonov;
import org.onsager.algorithms.filtered.FilterEstimator;
import org.onsager.algorithms.filtered.FilterFit;
import org.onsager.algorithms.filtered.FilterOptions;
import org.onsager.algorithms.fit.Samples;
import org.onsager.algorithms.kernel.GaussianKernel;
import org.onsager.core.filter.SpectralFilter;
import org.onsager.core.function.Loss;
import org.onsager.core.linear.DenseMatrix;
import org.onsager.core.linear.LinearAlgebra;
import org.onsager.core.linear.Vectors;
import org.onsager.losses.Poisson;
import org.onsager.losses.Squared;

/** The Picard plot's numbers, against closed forms and against what the fit did. */
class PicardTest {
  private static final LinearAlgebra ALGEBRA = LinearAlgebra.portable();
  private static final Loss SQUARED = new Squared();
  private static final FilterOptions RAW = FilterOptions.DEFAULT.withStandardization(false);

  /** Orthogonal columns of deviations 2 and ½, along which y has the parts 3 and 1. */
  private static final Samples ORTHOGONAL =
      Samples.of(
          DenseMatrix.wrapColumns(
              4, new double[][] {{0.5, -0.5, 0.5, -0.5}, {9, 9, 5, 5}, {1, 1, 1, 1}}),
          new double[] {14, 12, 8, 6});

  private static FilterEstimator estimator(SpectralFilter filter, FilterOptions options) {
    return new FilterEstimator(filter, SQUARED, options, ALGEBRA);
  }

  private static Picard raw(SpectralFilter filter, FilterFit fit) {
    return Picard.of(ORTHOGONAL, SQUARED, filter, fit, OptionalDouble.of(10), false, ALGEBRA);
  }

  private static Samples random(int rows, int columns) {
    SplittableRandom random = new SplittableRandom(3);
    double[][] features =
        IntStream.range(0, columns)
            .mapToObj(j -> Vectors.of(rows, i -> j + (j + 1) * random.nextGaussian()))
            .toArray(double[][]::new);
    return new Samples(
        DenseMatrix.wrapColumns(rows, features),
        Vectors.of(rows, i -> random.nextInt(4) + (features[0][i] > 0 ? 3 : 0)),
        Vectors.of(rows, i -> i % 5),
        Vectors.of(rows, i -> random.nextDouble()));
  }

  @Test
  void tikhonovKeepsSigmaOverSigmaPlusLambda() {
    Tikhonov filter = new Tikhonov();
    Picard picard = raw(filter, estimator(filter, RAW).fitLambda(ORTHOGONAL, 1));
    assertThat(picard.singularValues()).containsExactly(new double[] {2, 0.5}, within(1e-12));
    assertThat(picard.coefficients()).containsExactly(new double[] {3, 1}, within(1e-12));
    assertThat(picard.factors()).containsExactly(new double[] {0.8, 0.2}, within(1e-12));
  }

  @ParameterizedTest
  @CsvSource({"0", "1", "7"})
  void landweberKeepsOneLessAPower(int t) {
    Landweber filter = new Landweber();
    Picard picard = raw(filter, estimator(filter, RAW.withStep(0.2)).fitIterations(ORTHOGONAL, t));
    assertThat(picard.factors())
        .containsExactly(new double[] {1 - Math.pow(0.2, t), 1 - Math.pow(0.95, t)}, within(1e-12));
  }

  @Test
  void oneConjugateStepIsMeasuredAsTheExactLineSearch() {
    ConjugateGradient filter = new ConjugateGradient();
    Picard picard = raw(filter, estimator(filter, RAW).fitIterations(ORTHOGONAL, 1));
    // The gradient is (6, ½), and the step gᵀg/gᵀΣg.
    double step = 36.25 / (4 * 36 + 0.25 * 0.25);
    assertThat(picard.source()).isEqualTo(Picard.Source.MEASURED);
    assertThat(picard.factors()).containsExactly(new double[] {4 * step, step / 4}, within(1e-12));
  }

  /** The fitted values are Σ factorᵢ·(uᵢᵀy)·uᵢ, whose length needs all three to be right. */
  @ParameterizedTest
  @CsvSource({"4,0,true", "4,0,false", "60,0,true", "3,99,true", "3,99,false", "3,8,true"})
  void factorsAccountForTheFittedValues(int columns, int centres, boolean intercept) {
    Samples rows = random(40, columns);
    FilterOptions options = FilterOptions.DEFAULT.withIntercept(intercept);
    Landweber filter = new Landweber();
    FilterFit fit =
        estimator(
                filter,
                centres == 0
                    ? options
                    : options.withKernel(new GaussianKernel(1.5)).withCenters(centres))
            .fitIterations(rows, 5);
    double[] shares = Vectors.scaled(1 / Vectors.sum(rows.weights()), rows.weights());
    double mean =
        intercept ? ALGEBRA.dot(shares, Vectors.plus(rows.labels(), -1, rows.offsets())) : 0;
    Picard picard =
        Picard.of(
            rows,
            SQUARED,
            filter,
            fit,
            intercept ? OptionalDouble.of(mean) : OptionalDouble.empty(),
            true,
            ALGEBRA);
    double[] moved =
        Arrays.stream(fit.model().link(rows.features(), ALGEBRA)).map(z -> z - mean).toArray();
    assertThat(Vectors.norm(Vectors.product(picard.factors(), picard.coefficients())))
        .isCloseTo(Math.sqrt(ALGEBRA.dot(shares, Vectors.product(moved, moved))), within(1e-8));
  }

  @ParameterizedTest
  @CsvSource({"0,0", "3000,1"})
  void anotherLossGoesFromNothingKeptToAll(int iterations, double kept) {
    Samples rows = random(40, 3);
    Loss loss = new Poisson();
    Landweber filter = new Landweber();
    FilterFit fit =
        new FilterEstimator(filter, loss, FilterOptions.DEFAULT, ALGEBRA)
            .fitIterations(rows, iterations);
    double constant =
        Math.log(
            ALGEBRA.dot(rows.weights(), rows.labels())
                / ALGEBRA.dot(
                    rows.weights(), Arrays.stream(rows.offsets()).map(Math::exp).toArray()));
    assertThat(
            Picard.of(rows, loss, filter, fit, OptionalDouble.of(constant), true, ALGEBRA)
                .factors())
        .containsExactly(Vectors.filled(3, kept), within(1e-6));
  }

  @Test
  void sampleCannotMeasureFactorsAndSaysSo() {
    Samples rows = random(260_000, 1);
    ConjugateGradient filter = new ConjugateGradient();
    FilterFit fit = estimator(filter, FilterOptions.DEFAULT).fitIterations(rows, 1);
    HtmlReport page = new HtmlReport("");
    PicardChart.addTo(
        page,
        Picard.of(rows, SQUARED, filter, fit, OptionalDouble.of(3), true, ALGEBRA),
        true,
        false);
    assertThat(page.html())
        .contains("200000 of the 208000 rows", "None are drawn")
        .doesNotContain("filter factor");
  }
}
