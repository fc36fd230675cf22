package org.onsager.algorithms.fit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.onsager.algorithms.Fixtures;
import org.onsager.core.function.Loss;
import org.onsager.core.linear.DenseMatrix;
import org.onsager.core.linear.Matrix;
import org.onsager.core.linear.Vectors;

class PathTest {
  @Test
  void diabetesVariablesEnterInThePublishedOrder() {
    Samples diabetes = Fixtures.data("diabetes.csv");
    Estimator lasso = Fixtures.estimator("squared", "lasso", "auto");
    double top = lasso.path(diabetes).get(0).lambda();
    Set<Integer> order = new LinkedHashSet<>();
    for (Fit fit : lasso.path(diabetes, Vectors.of(200, k -> top * Math.pow(1e-3, k / 199.0)))) {
      IntStream.range(0, 10)
          .filter(j -> fit.model().coefficients()[j] != 0)
          .forEach(j -> order.add(j + 1));
    }
    assertThat(order).containsExactly(3, 9, 4, 7, 2, 10, 5, 8, 6, 1);
  }

  @Test
  void lambdaMaxHasItsClosedFormUnderWeights() {
    Samples samples =
        Samples.of(
                DenseMatrix.wrapColumns(4, new double[] {-1, -1, 1, 1}), new double[] {0, 2, 4, 6})
            .withWeights(new double[] {2, 1, 1, 2});
    List<Fit> path = Fixtures.estimator("squared", "lasso", "auto").path(samples);
    assertThat(path).hasSize(100);
    assertThat(path.get(0).lambda()).isCloseTo(7.0 / 3, within(1e-12));
    assertThat(path.get(99).lambda()).isCloseTo(7e-3 / 3, within(1e-12));
    assertThat(Fixtures.estimator("squared", "ridge", "auto").path(samples).get(0).lambda())
        .isCloseTo(7e3 / 3, within(1e-9));
  }

  static Stream<Arguments> combinations() {
    return Fixtures.CONTEXT.catalogue().providers(Loss.KIND).stream()
        .flatMap(
            loss ->
                Stream.of("lasso", "elastic-net", "non-negative-lasso", "ridge")
                    .map(penalty -> Arguments.of(Fixtures.example(loss), penalty)));
  }

  @ParameterizedTest
  @MethodSource("combinations")
  void aPathStartsWhereTheFirstColumnEntersAndEqualsSeparateFits(String loss, String penalty) {
    Samples samples =
        Fixtures.labelledFor(Fixtures.loss(loss), Fixtures.synthetic(70, 6, 1, 1))
            .withWeights(Vectors.of(70, i -> i % 4))
            .withOffsets(Vectors.of(70, i -> i % 2 * 0.2));
    Estimator estimator =
        Fixtures.estimator(loss, penalty, "auto")
            .withPenaltyFactors(new double[] {2, 0, 1, 1, 0.5, 1});
    List<Fit> path = estimator.path(samples);
    assertThat(path).allMatch(fit -> fit.solution().converged());
    if (!penalty.equals("ridge")) {
      ToDoubleFunction<Fit> penalised =
          fit ->
              Vectors.largest(
                  Vectors.select(fit.model().coefficients(), new int[] {0, 2, 3, 4, 5}));
      assertThat(penalised.applyAsDouble(path.get(0))).isZero();
      assertThat(penalised.applyAsDouble(estimator.fit(samples, 0.99 * path.get(0).lambda())))
          .isPositive();
    }
    for (int index : new int[] {30, 99}) {
      assertThat(path.get(index).solution().optimum().objective())
          .isCloseTo(
              estimator.fit(samples, path.get(index).lambda()).solution().optimum().objective(),
              within(1e-7));
    }
  }

  @Test
  void aConstantTargetHasNoScaleOfItsOwn() {
    List<Fit> path =
        Fixtures.estimator("squared", "lasso", "auto")
            .path(Samples.of(Fixtures.synthetic(30, 3, 1, 1).features(), Vectors.filled(30, 0.7)));
    assertThat(path.get(0).lambda()).isEqualTo(1);
    assertThat(path).allMatch(fit -> fit.model().nonzeros() == 0);
  }

  @Test
  void aNoiselessPathKeepsItsDigits() {
    Matrix features = Fixtures.synthetic(60, 5, 1, 2).features();
    double[] truth = {1, -2, 0, 3, 1e-5};
    List<Fit> path =
        Fixtures.estimator("squared", "lasso", "auto")
            .path(
                Samples.of(features, features.times(truth, Fixtures.ALGEBRA)),
                1,
                1e-3,
                1e-6,
                1e-13);
    assertThat(path.get(3).model().coefficients()).containsExactly(truth, within(1e-10));
  }

  @Test
  void standardErrorsMatchLongleyAndAClosedForm() {
    double[] x = {0, 0, 0, 1, 1, 1};
    Samples classes =
        Samples.of(DenseMatrix.wrapColumns(6, x), new double[] {-1, -1, 1, -1, 1, 1})
            .withCopies(Vectors.filled(6, 2));
    Estimator logistic = Fixtures.estimator("logistic", "none", "auto");
    StandardErrors errors =
        logistic.standardErrors(classes, logistic.fit(classes, 0)).orElseThrow();
    assertThat(errors.coefficients()[0])
        .isCloseTo(Math.sqrt(1.0 / 4 + 1.0 / 2 + 1.0 / 2 + 1.0 / 4), within(1e-7));
    assertThat(errors.intercept()).isCloseTo(Math.sqrt(1.0 / 4 + 1.0 / 2), within(1e-7));
    Estimator ridge = Fixtures.estimator("logistic", "ridge", "auto");
    assertThat(ridge.standardErrors(classes, ridge.fit(classes, 0.1))).isEmpty();

    Samples longley = Fixtures.data("nist/longley.csv");
    Estimator squares = Fixtures.estimator("squared", "none", "auto");
    StandardErrors certified =
        squares.standardErrors(longley, squares.fit(longley, 0)).orElseThrow();
    assertThat(certified.intercept()).isCloseTo(890420.383607373, withinPercentage(1e-7));
    assertThat(certified.coefficients()[0]).isCloseTo(84.9149257747669, withinPercentage(1e-7));
  }

  /** With every residual inside δ this is White's estimate: Σ x²r²/(Σ x²)², times n/(n − p). */
  @Test
  void otherSmoothLossesGetTheSandwich() {
    Samples samples =
        Samples.of(
            DenseMatrix.wrapColumns(4, new double[] {-1, -1, 1, 1}), new double[] {0, 2, 2, 8});
    Estimator huber = Fixtures.estimator("huber:delta=10", "none", "auto");
    assertThat(huber.standardErrors(samples, huber.fit(samples, 0)).orElseThrow().coefficients()[0])
        .isCloseTo(Math.sqrt(20.0 / 16 * 2), within(1e-7));
  }
}
