package org.onsager.algorithms.fit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.onsager.algorithms.Fixtures;
import org.onsager.core.InvalidInputException;
import org.onsager.core.NoAnswerException;
import org.onsager.core.linear.DenseMatrix;
import org.onsager.core.linear.Vectors;
import org.onsager.core.solver.Solution;

class EstimatorTest {
  private static final double[] X = {-1, -1, 1, 1};
  private static final double[] Y = {0, 2, 4, 6};

  private static Samples samples(double[] labels, double[]... columns) {
    return Samples.of(DenseMatrix.wrapColumns(labels.length, columns), labels);
  }

  private static Estimator auto(String loss, String penalty) {
    return Fixtures.estimator(loss, penalty, "auto");
  }

  private static void assertSame(LinearModel found, LinearModel expected) {
    assertThat(found.coefficients()).containsExactly(expected.coefficients(), within(1e-6));
    assertThat(found.intercept()).isCloseTo(expected.intercept(), within(1e-6));
  }

  @Test
  void constantColumnsAreLeftOutButTinyOnesAreNot() {
    Fit fit =
        auto("squared", "lasso")
            .fit(samples(Y, Vectors.filled(4, 0.1), Vectors.scaled(1e-200, X)), 0.5);
    assertThat(fit.constantColumns()).containsExactly(0);
    assertThat(fit.model().coefficients()[0]).isZero();
    assertThat(fit.model().coefficients()[1]).isCloseTo(1.5e200, withinPercentage(1e-9));
    assertThat(fit.model().intercept()).isCloseTo(3, within(1e-12));
  }

  @Test
  void withoutAnInterceptColumnsAreScaledButNotCentred() {
    // The column has deviation 2; once scaled it is (1, 1, 3, 3), with mean square 5 and mean
    // product 8.
    LinearModel model =
        auto("squared", "ridge")
            .withIntercept(false)
            .fit(samples(Y, new double[] {2, 2, 6, 6}), 1)
            .model();
    assertSame(model, new LinearModel(new double[] {8.0 / 6 / 2}, 0));
  }

  @ParameterizedTest
  @CsvSource({
    "squared,vamp",
    "logistic,newton",
    "logistic,fista",
    "poisson,coordinate-descent",
    "hinge,auto",
    "huber,gvamp"
  })
  void weightsRepeatRowsAndSparseEqualsDense(String loss, String solver) {
    Samples sparse = Fixtures.labelledFor(Fixtures.loss(loss), Fixtures.synthetic(60, 7, 0.6, 1));
    double[] weights = Vectors.of(60, i -> i % 3);
    int[] repeated =
        IntStream.range(0, 60).flatMap(i -> IntStream.range(0, i % 3).map(copy -> i)).toArray();
    double[][] columns =
        IntStream.range(0, 7)
            .mapToObj(j -> Vectors.select(sparse.features().column(j), repeated))
            .toArray(double[][]::new);
    double[] offsets = Vectors.of(60, i -> 0.01 * i);
    assertSame(
        Fixtures.estimator(loss, "elastic-net", solver)
            .fit(sparse.withWeights(weights).withOffsets(offsets), 0.02)
            .model(),
        auto(loss, "elastic-net")
            .fit(
                samples(Vectors.select(sparse.labels(), repeated), columns)
                    .withOffsets(Vectors.select(offsets, repeated)),
                0.02)
            .model());
  }

  @Test
  void anOffsetIsAKnownTerm() {
    LinearModel model =
        auto("poisson", "none")
            .fit(
                samples(new double[] {1, 3, 8, 8}, X)
                    .withOffsets(new double[] {0, 0, Math.log(2), Math.log(2)}),
                0)
            .model();
    assertSame(model, new LinearModel(new double[] {Math.log(2) / 2}, 1.5 * Math.log(2)));
  }

  @Test
  void aFactorOfZeroFreesAColumnFromPenaltyAndConstraint() {
    Samples samples = samples(Y, Vectors.scaled(-1, X), new double[] {-1, 1, -1, 1});
    LinearModel model =
        auto("squared", "non-negative-lasso")
            .withPenaltyFactors(new double[] {0, 2})
            .fit(samples, 0.25)
            .model();
    assertSame(model, new LinearModel(new double[] {-2, 0.5}, 3));
    assertSame(
        auto("squared", "non-negative-lasso").fit(samples, 0).model(),
        new LinearModel(new double[] {0, 1}, 3));
  }

  @ParameterizedTest
  @ValueSource(strings = {"squared", "huber", "absolute", "quantile:level=0.2"})
  void aConstantOrFarTargetOnlyMovesTheIntercept(String loss) {
    assertSame(
        auto(loss, "lasso").fit(samples(Vectors.filled(4, 5), X), 0.1).model(),
        new LinearModel(new double[1], 5));
    Samples near = Fixtures.synthetic(101, 4, 1, 2);
    LinearModel expected = auto(loss, "ridge").fit(near, 0.1).model();
    LinearModel far =
        auto(loss, "ridge")
            .fit(
                Samples.of(
                    near.features(), Vectors.plus(near.labels(), 1e8, Vectors.filled(101, 1))),
                0.1)
            .model();
    assertThat(far.coefficients()).containsExactly(expected.coefficients(), within(1e-5));
    assertThat(far.intercept() - 1e8).isCloseTo(expected.intercept(), within(1e-5));
  }

  @Test
  void aWildOutlierDoesNotLoosenAMedianFit() {
    Samples samples = Fixtures.synthetic(101, 4, 1, 2);
    samples.labels()[0] = 100;
    LinearModel expected = auto("absolute", "none").fit(samples, 0).model();
    samples.labels()[0] = 1e9;
    assertSame(auto("absolute", "none").fit(samples, 0).model(), expected);
  }

  @ParameterizedTest
  @ValueSource(strings = {"auto", "coordinate-descent", "augmented-lagrangian", "fista"})
  void separableDataHaveNoFiniteOptimum(String solver) {
    Estimator logistic = Fixtures.estimator("logistic", "none", solver);
    assertThat(logistic.fit(samples(X, new double[] {1, 2, 3, 4}), 0).solution().status())
        .isEqualTo(Solution.Status.NO_FINITE_OPTIMUM);
    Samples oneClassInACategory =
        samples(
            new double[] {-1, 1, 1, -1, 1, 1},
            new double[] {0, 0, 0, 0, 1, 1},
            new double[] {1, 2, 3, 5, 2, 4});
    assertThatThrownBy(() -> logistic.fit(oneClassInACategory, 0).model())
        .isInstanceOf(NoAnswerException.class);
  }

  @Test
  void partialSeparationIsToldFromAFarButHarmlessRow() {
    double[] category = {0, 0, 0, 1, 1};
    assertThat(
            auto("poisson", "none")
                .fit(samples(new double[] {1, 0, 3, 0, 0}, category), 0)
                .solution()
                .status())
        .isEqualTo(Solution.Status.NO_FINITE_OPTIMUM);
    Estimator unpenalised = auto("logistic", "ridge").withPenaltyFactors(new double[] {0});
    assertThat(
            unpenalised
                .fit(samples(new double[] {-1, 1, -1, 1, 1}, category), 1)
                .solution()
                .status())
        .isEqualTo(Solution.Status.NO_FINITE_OPTIMUM);
    Samples farRow =
        samples(new double[] {-1, -1, 1, -1, 1, 1, 1}, new double[] {0, 0, 0, 1, 1, 1, 500});
    assertThat(auto("logistic", "none").fit(farRow, 0).model().coefficients()[0])
        .isCloseTo(Math.log(4), within(1e-6));
  }

  @Test
  void aValueThatIsNotFiniteIsRefused() {
    for (double bad : new double[] {Double.NaN, Double.POSITIVE_INFINITY}) {
      assertThatThrownBy(
              () -> auto("squared", "lasso").fit(samples(Y, X, new double[] {1, bad, 1, 1}), 1))
          .isInstanceOf(InvalidInputException.class)
          .hasMessageContaining("column 2");
    }
  }
}
