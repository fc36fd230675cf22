package org.onsager.algorithms.filter;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.SplittableRandom;
import java.util.function.IntFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.onsager.algorithms.filtered.FilterEstimator;
import org.onsager.algorithms.filtered.FilterFit;
import org.onsager.algorithms.filtered.FilterOptions;
import org.onsager.algorithms.fit.Samples;
import org.onsager.algorithms.stop.CrossValidatedStop;
import org.onsager.algorithms.stop.GcvStop;
import org.onsager.core.NoAnswerException;
import org.onsager.core.filter.SpectralFilter;
import org.onsager.core.function.Loss;
import org.onsager.core.kernel.Kernel;
import org.onsager.core.linear.DenseMatrix;
import org.onsager.core.linear.LinearAlgebra;
import org.onsager.core.linear.Matrix;
import org.onsager.core.linear.SparseBuilder;
import org.onsager.core.linear.SparseMatrix;
import org.onsager.core.linear.Vectors;
import org.onsager.core.plugin.Catalogue;
import org.onsager.core.plugin.Context;

class StochasticGradientTest {
  private static final LinearAlgebra ALGEBRA = LinearAlgebra.portable();
  private static final Context CONTEXT = new Context(Catalogue.load(), ALGEBRA);
  private static final int ROWS = 200;
  private static final double[][] COLUMNS = columns();

  /** Two thirds of the entries are zero. */
  private static double[][] columns() {
    SplittableRandom random = new SplittableRandom(1);
    return Vectors.table(
        4, j -> Vectors.of(ROWS, i -> random.nextInt(3) == 0 ? 1 + random.nextGaussian() : 0));
  }

  private static Matrix sparse() {
    SparseBuilder builder = SparseMatrix.builder();
    for (int j = 0; j < COLUMNS.length; j++) {
      for (int i : Vectors.support(COLUMNS[j])) {
        builder.add(i, j, COLUMNS[j][i]);
      }
    }
    return builder.build(ROWS, COLUMNS.length);
  }

  /** The heavy rows follow another law than the light ones, so the weights matter. */
  private static Samples samples(Matrix matrix, String loss) {
    SplittableRandom random = new SplittableRandom(2);
    double[] offsets = Vectors.of(ROWS, i -> COLUMNS[1][i] / 2);
    double[] labels =
        Vectors.of(
            ROWS,
            i -> {
              double link = (i % 2 == 0 ? 0.6 : -0.6) * COLUMNS[0][i] + 0.5 * random.nextGaussian();
              return loss.equals("logistic")
                  ? Math.signum(link + random.nextGaussian())
                  : loss.equals("poisson") ? Math.rint(Math.exp(link)) : link;
            });
    return Samples.of(matrix, labels)
        .withWeights(Vectors.of(ROWS, i -> i % 7 == 0 ? 0 : i % 2 == 0 ? 5 : 1))
        .withOffsets(offsets);
  }

  private static FilterEstimator estimator(String filter, String loss, FilterOptions options) {
    return new FilterEstimator(
        CONTEXT.create(SpectralFilter.KIND, filter),
        CONTEXT.create(Loss.KIND, loss),
        options,
        ALGEBRA);
  }

  private static double[] links(FilterFit fit) {
    return fit.model().link(sparse(), ALGEBRA);
  }

  private static double distance(FilterFit fit, FilterFit other) {
    return Vectors.norm(Vectors.plus(links(fit), -1, links(other))) / Vectors.norm(links(other));
  }

  @ParameterizedTest
  @ValueSource(strings = {"squared", "logistic", "poisson", "huber:delta=0.5"})
  void smallStepsFollowFullGradientsUnderWeightsAndOffsets(String loss) {
    Samples samples = samples(sparse(), loss);
    FilterFit sampled =
        estimator("sgd:batch=3,step=3e-5", loss, FilterOptions.DEFAULT).fitIterations(samples, 500);
    double perPass = 1e-5 * Vectors.support(samples.weights()).length;
    FilterFit full =
        estimator("gradient-descent", loss, FilterOptions.DEFAULT.withStep(perPass))
            .fitIterations(samples, 500);
    assertThat(distance(sampled, full)).isLessThan(0.03);
    assertThat(sampled.last().lambda()).isCloseTo(full.last().lambda(), withinPercentage(1e-9));
  }

  @ParameterizedTest
  @ValueSource(ints = {30, ROWS})
  void andSoDoTheyWithAKernel(int centres) {
    Samples samples = samples(sparse(), "squared");
    FilterOptions options =
        FilterOptions.DEFAULT
            .withKernel(CONTEXT.create(Kernel.KIND, "gaussian"))
            .withCenters(centres);
    double perPass = 1e-4 * Vectors.support(samples.weights()).length;
    assertThat(
            distance(
                estimator("sgd:step=1e-4", "squared", options).fitIterations(samples, 300),
                estimator("gradient-descent", "squared", options.withStep(perPass))
                    .fitIterations(samples, 300)))
        .isLessThan(0.03);
  }

  @ParameterizedTest
  @ValueSource(strings = {"squared", "logistic"})
  void sparseRowsTakeTheSameStepsAsDenseOnesInEveryFold(String loss) {
    FilterEstimator estimator = estimator("sgd:batch=2", loss, FilterOptions.DEFAULT);
    FilterFit dense =
        estimator.fit(
            samples(DenseMatrix.wrapColumns(ROWS, COLUMNS), loss), new CrossValidatedStop(3));
    FilterFit sparse = estimator.fit(samples(sparse(), loss), new CrossValidatedStop(3));
    assertThat(dense.last().index()).isPositive();
    assertThat(distance(sparse, dense)).isLessThan(1e-9);
    assertThat(sparse.stop().risk().orElseThrow().value())
        .isCloseTo(dense.stop().risk().orElseThrow().value(), withinPercentage(1e-7));
    assertThat(sparse.curve().size()).as("noise does not prolong the search").isLessThan(300);
  }

  @Test
  void theSeedDecidesTheDraws() {
    IntFunction<double[]> run =
        seed ->
            links(
                estimator("sgd", "squared", FilterOptions.DEFAULT.withSeed(seed))
                    .fitIterations(samples(sparse(), "squared"), 2));
    assertThat(run.apply(1)).isEqualTo(run.apply(1)).isNotEqualTo(run.apply(2));
  }

  /** Four standardised columns have a mean ‖φ‖² of 4, so least squares is unstable from ½ on. */
  @ParameterizedTest
  @CsvSource({"squared, 0.51", "poisson, 5", "logistic, 1000"})
  void divergenceIsTold(String loss, String step) {
    assertThatThrownBy(
            () ->
                estimator("sgd:step=" + step, loss, FilterOptions.DEFAULT)
                    .fitIterations(samples(sparse(), loss), 5))
        .isInstanceOf(NoAnswerException.class)
        .hasMessageContainingAll("diverges", "the default here is");
  }

  @Test
  void refusesGcvAndASecondStep() {
    assertThatThrownBy(
            () ->
                estimator("sgd", "squared", FilterOptions.DEFAULT)
                    .fit(samples(sparse(), "squared"), new GcvStop()))
        .hasMessageContainingAll("samples its rows", "gcv");
    assertThatThrownBy(() -> estimator("sgd:step=1", "squared", FilterOptions.DEFAULT.withStep(1)))
        .hasMessageContaining("only once");
  }
}
