package org.onsager.ensembles.matrix;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.onsager.core.InvalidInputException;
import org.onsager.core.linear.DenseMatrix;
import org.onsager.core.linear.Factored;
import org.onsager.core.linear.LinearAlgebra;
import org.onsager.core.linear.Matrix;
import org.onsager.core.linear.Vectors;
import org.onsager.core.plugin.Catalogue;
import org.onsager.core.plugin.Context;
import org.onsager.core.teacher.Ensemble;
import org.onsager.core.teacher.Spectrum;
import org.visnow.jlargearrays.ConcurrencyUtils;

class EnsembleTest {
  private static final LinearAlgebra ALGEBRA = LinearAlgebra.portable();
  private static final Context CONTEXT = new Context(Catalogue.load(), ALGEBRA);

  static Stream<Arguments> shapes() {
    return Stream.of(
            "gaussian",
            "rademacher",
            "orthogonal",
            "dct",
            "squared-uniform",
            "squared-uniform:low=0.5,high=2",
            "geometric:condition=30")
        .flatMap(
            spec -> IntStream.of(61, 120, 200).mapToObj(rows -> Arguments.of(spec, rows, 120)));
  }

  @ParameterizedTest
  @MethodSource("shapes")
  void everyDrawHasTheSpectrum(String spec, int rows, int columns) {
    Ensemble ensemble = CONTEXT.create(Ensemble.KIND, spec);
    assertThat(ensemble.spec()).hasToString(spec);
    SplittableRandom random = new SplittableRandom(1);
    Spectrum spectrum = ensemble.spectrum((double) rows / columns);
    assertSpectrum(ensemble.drawMatrix(rows, columns, random, ALGEBRA), spectrum, 3);
    Optional<Factored> drawn = ensemble.drawOperator(rows, columns, random);
    assertThat(drawn.isPresent()).as("matrix-free").isEqualTo(!spec.equals("rademacher"));
    drawn.ifPresent(
        operator -> {
          Matrix entries = operator.toMatrix(ALGEBRA);
          assertSpectrum(entries, spectrum, 0.1);
          double[] r = Vectors.gaussian(rows, random);
          assertThat(operator.transposeTimes(r, ALGEBRA))
              .containsExactly(entries.transposeTimes(r, ALGEBRA), within(1e-11));
        });
  }

  private static void assertSpectrum(Matrix matrix, Spectrum spectrum, double percent) {
    double[] eigenvalues =
        ALGEBRA.eigenvalues(matrix.gram(Vectors.filled(matrix.rows(), 1), ALGEBRA));
    double gain = spectrum.gain();
    for (DoubleUnaryOperator function :
        List.<DoubleUnaryOperator>of(e -> e, e -> 1 / (gain + e), e -> Math.log1p(e / gain))) {
      assertThat(Vectors.mean(Arrays.stream(eigenvalues).map(function).toArray()))
          .isCloseTo(spectrum.expect(function), withinPercentage(percent));
    }
  }

  @ParameterizedTest
  @ValueSource(doubles = {0.01, 0.5, 0.999, 0.9999999, 1, 1.00001, 1.01, 3, 50})
  void marchenkoPasturHasItsStieltjesTransform(double alpha) {
    Spectrum spectrum = new GaussianEnsemble().spectrum(alpha);
    for (double shift : new double[] {1e-10, 1e-7, 1e-3, 1, 100}) {
      // The positive root of c·g² + (c + α − 1)·g − 1, in the form that does not cancel.
      double linear = shift + (alpha - 1);
      double root = Math.sqrt(linear * linear + 4 * shift);
      double expected = linear > 0 ? 2 / (root + linear) : (root - linear) / (2 * shift);
      assertThat(spectrum.expect(e -> 1 / (shift + e)))
          .isCloseTo(expected, within(1e-10 * expected));
    }
  }

  @ParameterizedTest
  @ValueSource(doubles = {0.3, 1, 2})
  void theOtherSpectraHaveTheirClosedForms(double alpha) {
    double mass = Math.min(1, alpha);
    double low = (1 - alpha) * (1 - alpha);
    double high = (1 + alpha) * (1 + alpha);
    assertThat(new SquaredUniformEnsemble().spectrum(alpha).expect(e -> 1 / (1e-4 + e)))
        .isCloseTo(
            (1 - mass) * 1e4
                + mass * 100 * (Math.atan(100 * high) - Math.atan(100 * low)) / (high - low),
            withinPercentage(1e-8));
    assertThat(new OrthogonalEnsemble().spectrum(alpha).gain()).isCloseTo(1, within(1e-14));
    for (double condition : new double[] {1, 10, 1e8}) {
      Spectrum geometric = new GeometricEnsemble(condition).spectrum(alpha);
      assertThat(geometric.gain()).isCloseTo(1, within(1e-12));
      assertThat(Math.sqrt(geometric.highest() / geometric.lowest()))
          .isCloseTo(condition, withinPercentage(1e-10));
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3, 16, 97, 360})
  void theFastCosineTransformIsTheSlowOne(int size) {
    SampledCosines operator = new SampledCosines(size, size, new SplittableRandom(1));
    for (int j = 0; j < size; j++) {
      int sample = j;
      double[] unit = Vectors.unit(size, j);
      double[] column = operator.toRightBasis(unit, ALGEBRA);
      double[] expected =
          Vectors.of(
              size,
              k ->
                  Math.sqrt((k == 0 ? 1.0 : 2.0) / size)
                      * Math.cos(Math.PI * k * (2 * sample + 1) / (2 * size)));
      // The signs and the order are random.
      assertThat(Arrays.stream(column).map(Math::abs).sorted().toArray())
          .containsExactly(
              Arrays.stream(expected).map(Math::abs).sorted().toArray(), within(1e-12));
      assertThat(operator.fromRightBasis(column, ALGEBRA)).containsExactly(unit, within(1e-12));
    }
  }

  @Test
  void anEmpiricalEnsembleKeepsItsMatrixsSpectrumAndRatio() {
    Matrix matrix = DenseMatrix.ofRows(new double[] {3, 0, 0, 0}, new double[] {0, 0, -2, 0});
    Context reading = new Context(CONTEXT.catalogue(), ALGEBRA, CONTEXT.runner(), file -> matrix);
    Ensemble read = reading.create(Ensemble.KIND, "empirical:file=a.csv");
    assertThat(read.spec()).hasToString("empirical:file=a.csv");
    Ensemble shipped = CONTEXT.create(Ensemble.KIND, read.standaloneSpec().toString());
    assertThat(shipped.fixedAlpha()).hasValue(0.5);
    assertThat(shipped.spectrum(0.5).expect(e -> e)).isCloseTo(13.0 / 4, within(1e-13));
    assertSpectrum(
        shipped.drawMatrix(20, 40, new SplittableRandom(3), ALGEBRA), read.spectrum(0.5), 1e-9);
    assertThatThrownBy(() -> read.spectrum(2)).hasMessageContaining("fixes alpha at 0.5");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      value = {
        "empirical|'file' is required",
        "empirical:file=a.csv|without a reader",
        "empirical:alpha=1,values=0 0|not all zero",
        "empirical:alpha=1,values=1 x|separated by spaces",
        "geometric:condition=0.5|'condition' must be",
        "squared-uniform:low=2,high=1|must not exceed",
        "squared-uniform:low=9|Give both"
      })
  void aBadSpecificationIsExplained(String spec, String message) {
    assertThatThrownBy(() -> CONTEXT.create(Ensemble.KIND, spec).spectrum(1))
        .isInstanceOf(InvalidInputException.class)
        .hasMessageContaining(message);
  }

  /** The library's pool would keep a program alive. Each size takes another of its algorithms. */
  @ParameterizedTest
  @ValueSource(ints = {1 << 16, 60_000, 20_011})
  void aLargeCosineTransformStartsNoThread(int size) {
    Factored operator =
        new DctEnsemble().drawOperator(size / 2, size, new SplittableRandom(1)).orElseThrow();
    LinearAlgebra algebra = LinearAlgebra.portable();
    operator.fromRightBasis(operator.toRightBasis(new double[size], algebra), algebra);
    assertThat(((ThreadPoolExecutor) ConcurrencyUtils.getThreadPool()).getLargestPoolSize())
        .isZero();
  }
}
