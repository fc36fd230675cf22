package org.onsager.app.curve;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.onsager.core.filter.DirectFilter;
import org.onsager.core.filter.FilterValues;
import org.onsager.core.filter.IterativeFilter;
import org.onsager.core.filter.SpectralFilter;
import org.onsager.core.function.Loss;
import org.onsager.core.function.Regularizer;
import org.onsager.core.linear.LinearAlgebra;
import org.onsager.core.linear.Vectors;
import org.onsager.core.plugin.Catalogue;
import org.onsager.core.plugin.Context;
import org.onsager.core.teacher.Ensemble;
import org.onsager.core.teacher.Observable;
import org.onsager.core.teacher.Observables;
import org.onsager.core.teacher.Prior;
import org.onsager.core.teacher.Setting;
import org.onsager.core.teacher.Teacher;
import org.onsager.theory.Forecast;
import org.onsager.theory.ReplicaEquations;
import org.onsager.theory.filter.FilterConstants;
import org.onsager.theory.filter.FilterCurve;

/** The theory of filters on the built-in ones. */
class FilterTheoryTest {
  private static final Context CONTEXT = new Context(Catalogue.load(), LinearAlgebra.portable());

  private static SpectralFilter filter(String spec) {
    return CONTEXT.create(SpectralFilter.KIND, spec);
  }

  @ParameterizedTest
  @CsvSource({
    "nu:nu=0.5, 0.5",
    "nu:nu=1, 1",
    "nu:nu=2.5, 2.5",
    "nu:nu=6, 6",
    "nesterov, 0.75",
    "nesterov:beta=4, 1.25",
    "tikhonov, 1",
    "iterated-tikhonov:order=3, 3"
  })
  void measuresFiniteQualifications(String spec, double expected) {
    FilterConstants constants = FilterConstants.of(filter(spec));
    assertThat(constants.qualification())
        .isCloseTo(expected, within(0.01))
        .isGreaterThan(filter(spec).qualification().orElseThrow() - 0.01);
    assertThat(constants.residualBound(expected)).isFinite();
    assertThat(constants.residualBound(expected + 0.1)).isInfinite();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"gradient-descent", "heavy-ball", "heavy-ball:momentum=0.9", "truncated-svd"})
  void measuresInfiniteQualifications(String spec) {
    assertThat(FilterConstants.of(filter(spec)).qualification()).isInfinite();
  }

  @Test
  void constantsHaveTheirClosedForms() {
    FilterConstants descent = FilterConstants.of(filter("gradient-descent"));
    assertThat(descent.gainBound()).isCloseTo(1, within(1e-9));
    assertThat(descent.residualBound(2)).isCloseTo(Math.pow(2 / Math.E, 2), within(1e-3));
    assertThat(FilterConstants.of(filter("tikhonov")).residualBound(0.5))
        .isCloseTo(0.5, within(1e-9));
    assertThat(FilterConstants.of(filter("truncated-svd")).residualBound(3))
        .isCloseTo(1, within(1e-9));
    assertThat(FilterConstants.of(filter("iterated-tikhonov:order=3")).gainBound())
        .isCloseTo(3, within(1e-9));
  }

  @ParameterizedTest
  @CsvSource({
    "gaussian, linear:variance=0.2, 1",
    "squared-uniform, linear:variance=0.2, 0.6",
    "geometric:condition=30, sign:flip=0.1, 2"
  })
  void tikhonovsCurveIsStateEvolutionWithRidge(String ensemble, String teacher, double alpha) {
    Setting setting =
        new Setting(
            CONTEXT.create(Loss.KIND, "squared"),
            CONTEXT.create(Regularizer.KIND, "ridge"),
            CONTEXT.create(Ensemble.KIND, ensemble),
            CONTEXT.create(Teacher.KIND, teacher),
            CONTEXT.create(Prior.KIND, "rademacher"));
    Observables curve =
        new FilterCurve(setting.ensemble(), setting.teacher(), setting.prior(), alpha)
            .at((DirectFilter) filter("tikhonov"), 0.05)
            .observables();
    Forecast evolution = new ReplicaEquations(setting).solve(alpha, 0.05);
    for (Observable observable :
        List.of(
            Observable.M,
            Observable.Q,
            Observable.MSE,
            Observable.TRAIN_LOSS,
            Observable.TEST_ERROR)) {
      assertThat(observable.of(curve).orElseThrow())
          .as(observable.toString())
          .isCloseTo(evolution.get(observable), within(1e-9));
    }
  }

  /** Singular values are uniform on [1, 3], so sums over many of them are an independent rule. */
  @Test
  void aJumpAndAFastOscillationAreResolved() {
    FilterCurve curve =
        new FilterCurve(
            CONTEXT.create(Ensemble.KIND, "squared-uniform:low=1,high=3"),
            CONTEXT.create(Teacher.KIND, "linear"),
            CONTEXT.create(Prior.KIND, "gaussian"),
            1);
    assertThat(
            curve
                .at((DirectFilter) filter("truncated-svd"), 1.7 * 1.7)
                .observables()
                .overlaps()
                .mse())
        .isCloseTo(0.35, within(1e-10));
    IterativeFilter nu = (IterativeFilter) filter("nu:nu=0.5");
    double[] eigenvalues = Vectors.of(100_000, k -> Math.pow(1 + 2 * (k + 0.5) / 100_000, 2));
    double[] residuals =
        Stream.generate(FilterValues.residuals(nu, curve.step(), eigenvalues))
            .skip(499)
            .findFirst()
            .orElseThrow();
    assertThat(curve.after(nu, 500).get(0).observables().overlaps().mse())
        .isCloseTo(Vectors.mean(Vectors.product(residuals, residuals)), withinPercentage(1e-4));
  }
}
