package org.onsager.algorithms.fit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;
import static org.onsager.algorithms.Fixtures.estimator;

import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.onsager.algorithms.Fixtures;
import org.onsager.core.linear.DenseMatrix;
import org.onsager.core.linear.Matrix;
import org.onsager.core.linear.SparseBuilder;
import org.onsager.core.linear.SparseMatrix;
import org.onsager.core.linear.Vectors;
import org.onsager.core.solver.Solution;

/** Answers that a small optimality residual alone would get wrong. */
final class RefinedSessionTest {
  /** Rows 0 to 2 are one group and rows 3 to 5 another, which the column marks. */
  private static Samples groups(double... labels) {
    return Samples.of(DenseMatrix.wrapColumns(6, new double[] {0, 0, 0, 1, 1, 1}), labels);
  }

  @ParameterizedTest
  @ValueSource(strings = {"auto", "augmented-lagrangian", "coordinate-descent", "fista"})
  void smallCountsBesideLargeOnes(String solver) {
    for (double size : new double[] {1e5, 1e9, 1e12}) {
      Samples samples = groups(0, 1, 5, size, 2 * size, 6 * size);
      Estimator poisson = estimator("poisson", "none", solver);
      Fit fit = poisson.fit(samples, 0);
      assertThat(fit.model().intercept()).isCloseTo(Math.log(2), within(1e-8));
      assertThat(poisson.standardErrors(samples, fit).orElseThrow().intercept())
          .isCloseTo(Math.sqrt(1 / 6.0), within(1e-4));
      double exposure = Math.log(size);
      LinearModel rates =
          poisson
              .fit(samples.withOffsets(new double[] {0, 0, 0, exposure, exposure, exposure}), 0)
              .model();
      assertThat(rates.coefficients()[0]).isCloseTo(Math.log(1.5), within(1e-8));
    }
  }

  /** The column's deviation is 1/2, so the lasso moves the small group's mean by λ. */
  @Test
  void aSmallPenaltyOnSparseData() {
    SparseBuilder builder = SparseMatrix.builder();
    IntStream.range(3, 6).forEach(i -> builder.add(i, 0, 1));
    Samples samples = Samples.of(builder.build(6, 1), new double[] {0, 1, 5, 1e9, 2e9, 6e9});
    for (Fit fit : estimator("poisson", "lasso", "auto").path(samples, 1e3, 1, 1e-3)) {
      assertThat(fit.model().intercept()).isCloseTo(Math.log(2 + fit.lambda()), within(1e-8));
    }
  }

  @Test
  void lightRowsBesideHeavyOnes() {
    Samples samples =
        groups(1, 1, -1, 1, -1, -1).withWeights(new double[] {1, 2, 1, 1e11, 1e11, 1e11});
    assertThat(estimator("logistic", "none", "auto").fit(samples, 0).model().intercept())
        .isCloseTo(Math.log(3), within(1e-8));
    assertThat(estimator("squared-hinge", "none", "auto").fit(samples, 0).model().intercept())
        .isCloseTo(0.5, within(1e-8));
  }

  @ParameterizedTest
  @CsvSource({"squared,3", "huber,2", "absolute,2", "quantile:level=0.2,1"})
  void smallLabelsBesideLargeOnes(String loss, double intercept) {
    for (Samples samples :
        List.of(groups(1, 2, 6, 1e9, 2e9, 6e9), groups(1, 2, 6, -3e9, 1e9, 2e9))) {
      assertThat(estimator(loss, "none", "auto").fit(samples, 0).model().intercept())
          .isCloseTo(intercept, within(1e-5));
    }
  }

  @Test
  void whatRoundingHidesIsNoAnswer() {
    Fit fit = estimator("poisson", "none", "auto").fit(groups(0, 1, 5, 1e17, 2e17, 6e17), 0);
    assertThat(fit.solution().status()).isEqualTo(Solution.Status.STALLED);
    assertThat(fit.solution().last().optimality()).isGreaterThan(1e-8);
  }

  @ParameterizedTest
  @ValueSource(strings = {"poisson", "absolute"})
  void lightRowsThatDecideNothingAreNoObstacle(String loss) {
    Samples samples = groups(2, 2, 9, 4, 4, 9).withWeights(new double[] {1, 1, 1e-30, 1, 1, 1e-30});
    assertThat(estimator(loss, "none", "auto").fit(samples, 0).model().intercept())
        .isCloseTo(loss.equals("poisson") ? Math.log(2) : 2, within(1e-7));
  }

  @ParameterizedTest
  @CsvSource({
    "hinge,lasso",
    "hinge,elastic-net",
    "absolute,lasso",
    "absolute,non-negative-lasso",
    "squared,lasso"
  })
  void tiesLeaveExactZeros(String loss, String penalty) {
    for (int seed = 0; seed < 12; seed++) {
      SplittableRandom random = new SplittableRandom(seed);
      double[][] rows = new double[20][];
      Arrays.setAll(rows, i -> Vectors.of(6, j -> random.nextInt(3)));
      Samples samples =
          Fixtures.labelledFor(
              Fixtures.loss(loss),
              Samples.of(
                  DenseMatrix.ofRows(rows),
                  Vectors.of(20, i -> rows[i][0] - rows[i][1] + random.nextInt(3))));
      for (Fit fit : estimator(loss, penalty, "auto").path(samples, 0.5, 0.2, 0.1, 0.05, 0.01)) {
        assertThat(
                Arrays.stream(fit.model().coefficients())
                    .filter(value -> value != 0 && Math.abs(value) < 1e-6))
            .isEmpty();
      }
    }
  }

  @Test
  void aTinyCoefficientThatIsRightStays() {
    Samples samples =
        Samples.of(
            DenseMatrix.wrapColumns(4, new double[] {-1, -1, 1, 1}), new double[] {0, 2, 4, 6});
    assertThat(
            estimator("squared", "lasso", "auto").fit(samples, 2 - 2e-7).model().coefficients()[0])
        .isCloseTo(2e-7, withinPercentage(1e-3));
  }

  @Test
  void filipHasItsCertifiedEstimatesAndErrors() {
    Samples data = Fixtures.data("nist/filip.csv");
    double[] x = data.features().column(0);
    double[][] powers = new double[10][];
    Arrays.setAll(powers, j -> Vectors.of(x.length, i -> Math.pow(x[i], j + 1)));
    Samples samples = Samples.of(DenseMatrix.wrapColumns(x.length, powers), data.labels());
    for (boolean standardize : List.of(true, false)) {
      Estimator squares = estimator("squared", "none", "auto").withStandardization(standardize);
      Fit fit = squares.fit(samples, 0);
      StandardErrors errors = squares.standardErrors(samples, fit).orElseThrow();
      assertThat(fit.model().intercept()).isCloseTo(-1467.48961422980, withinPercentage(1e-4));
      assertThat(fit.model().coefficients()[0])
          .isCloseTo(-2772.17959193342, withinPercentage(1e-4));
      assertThat(errors.intercept()).isCloseTo(298.084530995537, withinPercentage(1e-4));
      assertThat(errors.coefficients()[0]).isCloseTo(559.779865474950, withinPercentage(1e-4));
    }
  }

  /** The second column differs from the first by 2⁻³⁰ in one group, whose effect it carries. */
  @Test
  void nearlyCollinearColumnsUnderAnotherLoss() {
    double gap = 0x1p-30;
    Matrix columns =
        DenseMatrix.wrapColumns(
            6, new double[] {0, 0, 1, 1, 1, 1}, new double[] {0, 0, 1, 1, 1 + gap, 1 + gap});
    LinearModel model =
        estimator("poisson", "none", "auto")
            .fit(Samples.of(columns, new double[] {1, 3, 2, 4, 5, 7}), 0)
            .model();
    assertThat(model.coefficients()[1]).isCloseTo(Math.log(2) / gap, withinPercentage(1e-3));
  }
}
