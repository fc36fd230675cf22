package org.onsager.algorithms.filter;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.onsager.algorithms.Fixtures;
import org.onsager.algorithms.filtered.FilterEstimator;
import org.onsager.algorithms.filtered.FilterFit;
import org.onsager.algorithms.filtered.FilterOptions;
import org.onsager.algorithms.fit.LinearModel;
import org.onsager.algorithms.fit.Samples;
import org.onsager.algorithms.kernel.LinearKernel;
import org.onsager.core.NoAnswerException;
import org.onsager.core.filter.DirectFilter;
import org.onsager.core.filter.FilterValues;
import org.onsager.core.filter.IterativeFilter;
import org.onsager.core.filter.SpectralFilter;
import org.onsager.core.function.Loss;
import org.onsager.core.linear.Cholesky;
import org.onsager.core.linear.DenseMatrix;
import org.onsager.core.linear.Eigensystem;
import org.onsager.core.linear.LinearAlgebra;
import org.onsager.core.linear.Matrix;
import org.onsager.core.linear.Vectors;

class FiltersTest {
  private static final LinearAlgebra ALGEBRA = Fixtures.ALGEBRA;
  private static final Loss SQUARED = Fixtures.loss("squared");
  private static final FilterOptions RAW =
      FilterOptions.DEFAULT.withIntercept(false).withStandardization(false);

  static SpectralFilter filter(String spec) {
    return Fixtures.CONTEXT.create(SpectralFilter.KIND, spec);
  }

  private static double[] after(int iterations, Supplier<double[]> values) {
    return Stream.generate(values).skip(iterations - 1).findFirst().orElseThrow();
  }

  @Test
  void residualsMatchTheJacobiAndGegenbauerPolynomials() {
    List<String> rows = Fixtures.lines(Fixtures.ROOT.resolve("reference/filters.csv"));
    assertThat(rows).hasSizeGreaterThan(90);
    for (String row : rows.subList(1, rows.size())) {
      String[] cells = row.split(",", -1);
      IterativeFilter filter = (IterativeFilter) filter(cells[0]);
      int iterations = Integer.parseInt(cells[1]);
      double[] sigma = {Double.parseDouble(cells[2])};
      double expected = Double.parseDouble(cells[3]);
      assertThat(after(iterations, FilterValues.residuals(filter, 1, sigma))[0])
          .as(row)
          .isCloseTo(expected, within(1e-11));
      assertThat(1 - sigma[0] * after(iterations, FilterValues.gains(filter, 1, sigma))[0])
          .as(row)
          .isCloseTo(expected, within(1e-11));
    }
  }

  /** g(Σ̂)ĥ through the eigenvectors of Σ̂. */
  private static double[] filtered(Samples samples, UnaryOperator<double[]> gains) {
    double[] weights = Vectors.filled(samples.rows(), 1.0 / samples.rows());
    Eigensystem system = ALGEBRA.eigensystem(samples.features().gram(weights, ALGEBRA));
    DenseMatrix basis = DenseMatrix.wrapColumns(system.values().length, system.vectors());
    double[] target =
        samples.features().transposeTimes(Vectors.product(weights, samples.labels()), ALGEBRA);
    double[] values = Arrays.stream(system.values()).map(value -> Math.max(0, value)).toArray();
    return basis.times(
        Vectors.product(gains.apply(values), basis.transposeTimes(target, ALGEBRA)), ALGEBRA);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "gradient-descent",
        "heavy-ball:momentum=0.8",
        "nu:nu=0.5",
        "nu:nu=2",
        "nesterov",
        "tikhonov",
        "iterated-tikhonov:order=3",
        "truncated-svd"
      })
  void primalAndKernelFormsEqualTheFilterOnAnEigendecomposition(String spec) {
    SpectralFilter filter = filter(spec);
    for (Samples samples :
        List.of(Fixtures.synthetic(90, 40, 1, 1), Fixtures.synthetic(30, 50, 0.5, 2))) {
      for (FilterOptions options : List.of(RAW, RAW.withKernel(new LinearKernel()))) {
        FilterEstimator estimator = new FilterEstimator(filter, SQUARED, options, ALGEBRA);
        FilterFit fit =
            filter instanceof IterativeFilter
                ? estimator.fitIterations(samples, 17)
                : estimator.fitLambda(samples, 0.2);
        double[] expected =
            filtered(
                samples,
                values ->
                    filter instanceof IterativeFilter iterative
                        ? after(17, FilterValues.gains(iterative, fit.step(), values))
                        : Arrays.stream(values)
                            .map(value -> ((DirectFilter) filter).gain(value, 0.2))
                            .toArray());
        Matrix fresh = Fixtures.synthetic(10, expected.length, 1, 3).features();
        assertThat(fit.model().link(fresh, ALGEBRA))
            .containsExactly(fresh.times(expected, ALGEBRA), within(1e-8));
      }
    }
  }

  @ParameterizedTest
  @CsvSource({
    "gradient-descent, 6000",
    "heavy-ball, 3000",
    "nu:nu=3, 2000",
    "nesterov, 4000",
    "conjugate-gradient, 60"
  })
  void iteratesTendToTheMinimumNormSolution(String spec, int iterations) {
    Samples wide = Fixtures.synthetic(15, 40, 1, 4);
    Matrix matrix = wide.features();
    double[] expected =
        matrix.transposeTimes(
            Cholesky.of(matrix.rowGram(Vectors.filled(40, 1), ALGEBRA), ALGEBRA)
                .orElseThrow()
                .solve(wide.labels()),
            ALGEBRA);
    LinearModel model =
        (LinearModel)
            new FilterEstimator(filter(spec), SQUARED, RAW, ALGEBRA)
                .fitIterations(wide, iterations)
                .model();
    assertThat(model.coefficients()).containsExactly(expected, within(1e-6));
  }

  @Test
  void conjugateGradientsAgreeInBothFormsAndBeatEveryFixedFilter() {
    Samples samples = Fixtures.synthetic(60, 25, 1, 5);
    FilterFit primal =
        new FilterEstimator(filter("conjugate-gradient"), SQUARED, RAW, ALGEBRA)
            .fitIterations(samples, 5);
    FilterFit dual =
        new FilterEstimator(
                filter("conjugate-gradient"), SQUARED, RAW.withKernel(new LinearKernel()), ALGEBRA)
            .fitIterations(samples, 5);
    assertThat(dual.model().link(samples.features(), ALGEBRA))
        .containsExactly(primal.model().link(samples.features(), ALGEBRA), within(1e-8));
    assertThat(primal.objective())
        .isLessThan(
            new FilterEstimator(filter("nu"), SQUARED, RAW, ALGEBRA)
                .fitIterations(samples, 5)
                .objective());
  }

  @Test
  void tikhonovIsRidgeWithAnInterceptWeightsAndOffsets() {
    Samples samples =
        Fixtures.synthetic(50, 8, 0.7, 6)
            .withWeights(Vectors.of(50, i -> i % 3))
            .withOffsets(Vectors.of(50, i -> 0.1 * i));
    LinearModel expected = Fixtures.estimator("squared", "ridge", "auto").fit(samples, 0.3).model();
    LinearModel found =
        (LinearModel)
            new FilterEstimator(filter("tikhonov"), SQUARED, FilterOptions.DEFAULT, ALGEBRA)
                .fitLambda(samples, 0.3)
                .model();
    assertThat(found.coefficients()).containsExactly(expected.coefficients(), within(1e-8));
    assertThat(found.intercept()).isCloseTo(expected.intercept(), within(1e-8));
  }

  @ParameterizedTest
  @CsvSource({"logistic, nesterov", "poisson, gradient-descent", "huber, heavy-ball"})
  void anySmoothLossTendsToItsUnpenalisedFit(String loss, String spec) {
    Samples samples = Fixtures.labelledFor(Fixtures.loss(loss), Fixtures.synthetic(80, 4, 1, 7));
    LinearModel expected = Fixtures.estimator(loss, "none", "auto").fit(samples, 0).model();
    LinearModel found =
        (LinearModel)
            new FilterEstimator(filter(spec), Fixtures.loss(loss), FilterOptions.DEFAULT, ALGEBRA)
                .fitIterations(samples, 1500)
                .model();
    assertThat(found.coefficients()).containsExactly(expected.coefficients(), within(1e-6));
    assertThat(found.intercept()).isCloseTo(expected.intercept(), within(1e-6));
  }

  @Test
  void theNuMethodHasNoMarginAndSaysSo() {
    Samples samples = Fixtures.synthetic(60, 10, 1, 8);
    double top =
        Vectors.largest(
            ALGEBRA.eigenvalues(samples.features().gram(Vectors.filled(60, 1.0 / 60), ALGEBRA)));
    assertThat(
            new FilterEstimator(filter("nu"), SQUARED, RAW, ALGEBRA)
                    .fitIterations(samples, 3)
                    .step()
                * top)
        .isBetween(0.899, 0.9 + 1e-12);
    assertThatThrownBy(
            () ->
                new FilterEstimator(filter("nu"), SQUARED, RAW.withStep(1.01 / top), ALGEBRA)
                    .fitIterations(samples, 3))
        .isInstanceOf(NoAnswerException.class)
        .hasMessageContainingAll("diverges", "1.01");
    assertThatThrownBy(
            () ->
                new FilterEstimator(
                        filter("nesterov"),
                        Fixtures.loss("huber:delta=100"),
                        RAW.withStep(3 / top),
                        ALGEBRA)
                    .fitIterations(samples, 50))
        .isInstanceOf(NoAnswerException.class)
        .hasMessageContaining("doubled");
    assertThatThrownBy(
            () -> new FilterEstimator(filter("nu"), Fixtures.loss("logistic"), RAW, ALGEBRA))
        .hasMessageContaining("quadratic");
  }
}
