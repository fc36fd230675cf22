package org.onsager.theory;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.onsager.core.InvalidInputException;
import org.onsager.core.function.BlockRegularizer;
import org.onsager.core.function.LabelDomain;
import org.onsager.core.function.Loss;
import org.onsager.core.function.Regularizer;
import org.onsager.core.linear.DenseMatrix;
import org.onsager.core.linear.LinearAlgebra;
import org.onsager.core.plugin.Provider;
import org.onsager.core.plugin.Spec;
import org.onsager.core.teacher.Ensemble;
import org.onsager.core.teacher.Observable;
import org.onsager.core.teacher.Setting;
import org.onsager.ensembles.matrix.EmpiricalEnsemble;

class HardCornersTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "squared lasso gaussian linear:variance=0.1 gaussian",
        "hinge ridge squared-uniform sign gaussian"
      })
  void alphaOneLiesBetweenItsNeighbours(String setting) {
    double square = Settings.solve(setting, 1, 1e-4).get(Observable.MSE);
    assertThat(Settings.solve(setting, 1 - 1e-5, 1e-4).get(Observable.MSE))
        .isCloseTo(square, withinPercentage(1));
    assertThat(Settings.solve(setting, 1 + 1e-5, 1e-4).get(Observable.MSE))
        .isCloseTo(square, withinPercentage(1));
  }

  /** A weak penalty cannot pull a loss with a kink off the exact fit A⁻¹y. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "absolute elastic-net geometric:condition=10",
        "quantile lasso geometric:condition=1000"
      })
  void aSquareSystemIsFittedExactlyAtAKink(String student) {
    String setting = student + " linear:outliers=0.1,outlier-variance=25 rademacher";
    double amplification = Settings.of(setting).ensemble().spectrum(1).expect(e -> 1 / e);
    assertThat(Settings.solve(setting, 1, 1e-4).get(Observable.MSE))
        .isCloseTo(2.5 * amplification, withinPercentage(1e-4));
  }

  @Test
  void anUnpenalisedSquareSystemHasAFiniteErrorOnlyIfItsSpectrumAvoidsZero() {
    assertThat(Settings.solve("squared none gaussian linear:variance=0.1 gaussian", 1, 0).note())
        .startsWith("No finite error");
    for (String loss : List.of("squared", "huber", "absolute")) {
      assertThat(
              Settings.solve(loss + " none orthogonal linear:variance=0.1 gaussian", 1, 0)
                  .get(Observable.MSE))
          .isCloseTo(0.1, within(1e-7));
    }
  }

  @ParameterizedTest
  @CsvSource({"squared, 0.5", "hinge, 1", "logistic, 0.69314718056", "absolute, 1"})
  void aHugeLambdaGivesZero(String loss, double lossAtZero) {
    Forecast forecast = Settings.solve(loss + " lasso gaussian sign gaussian", 2, 100);
    assertThat(forecast.get(Observable.Q)).isZero();
    assertThat(forecast.get(Observable.MSE)).isEqualTo(1);
    assertThat(forecast.get(Observable.TEST_ERROR)).isEqualTo(0.5);
    assertThat(forecast.get(Observable.OBJECTIVE)).isCloseTo(2 * lossAtZero, within(1e-9));
    assertThat(Observable.ANGLE.of(forecast.observables().orElseThrow())).isEmpty();
  }

  /** With orthonormal rows and a weak ridge the counts are fitted exactly, so q = α·E y². */
  @Test
  void zeroCountsOnTheKinkDoNotHideTheOtherRows() {
    Forecast forecast =
        Settings.solve(
            "absolute elastic-net:l1-ratio=1e-9 orthogonal poisson gaussian:variance=0.1",
            0.5,
            1e-3);
    assertThat(forecast.get(Observable.Q))
        .isCloseTo(0.5 * (Math.exp(0.2) + Math.exp(0.05)), withinPercentage(1e-4));
  }

  /** A third of the counts are zero, so that is their 0.1 quantile. */
  @Test
  void zeroCountsOnTheKinkCanHoldTheEstimateAtZero() {
    assertThat(
            Settings.solve(
                    "quantile:level=0.1 ridge gaussian poisson gaussian:variance=0.1", 20, 0.1)
                .get(Observable.Q))
        .isZero();
  }

  /** With orthonormal rows the solution is Aᵀy, every margin being exactly 1. */
  @Test
  void everySampleCanBeASupportVector() {
    Forecast forecast = Settings.solve("hinge ridge orthogonal sign gaussian", 0.05, 1e-3);
    assertThat(forecast.get(Observable.Q)).isCloseTo(0.05, within(1e-10));
    assertThat(forecast.get(Observable.M)).isCloseTo(0.05 * Math.sqrt(2 / Math.PI), within(1e-10));
  }

  @ParameterizedTest
  @CsvSource({
    "squared none gaussian linear gauss-bernoulli:density=0.1, 2, 0",
    "absolute lasso gaussian linear gauss-bernoulli:density=0.1, 0.6, 0.1",
    "'absolute none gaussian linear:outliers=0.1,outlier-variance=25 gauss-bernoulli:density=0.1',"
        + " 5, 0"
  })
  void noiselessRecoveryIsExact(String setting, double alpha, double lambda) {
    Forecast forecast = Settings.solve(setting, alpha, lambda);
    assertThat(forecast.get(Observable.MSE)).isZero();
    assertThat(forecast.get(Observable.SUPPORT)).isCloseTo(0.1, within(1e-12));
    double outliers = setting.contains("outliers") ? 0.1 * 5 * Math.sqrt(2 / Math.PI) : 0;
    assertThat(forecast.get(Observable.OBJECTIVE))
        .isCloseTo(alpha * outliers + lambda * 0.1 * Math.sqrt(2 / Math.PI), within(1e-10));
  }

  @ParameterizedTest
  @CsvSource({
    "logistic none gaussian sign gaussian, 50, 1, No finite optimum",
    "logistic ridge gaussian sign:flip=0.5 gaussian, 1.999, 0, up to alpha = 2.",
    "hinge none gaussian sign gaussian, 3, 0, No unique optimum",
    "squared non-negative-lasso gaussian linear:variance=0.1 gaussian, 0.3, 0, No unique optimum",
    "squared none gaussian linear gaussian, 0.9, 0, fewer rows than columns"
  })
  void aMissingOptimumIsExplained(String setting, double alpha, double lambda, String reason) {
    Forecast forecast = Settings.solve(setting, alpha, lambda);
    assertThat(forecast.converged()).isFalse();
    assertThat(forecast.note()).contains(reason);
  }

  /** Half the signal is negative and lost; least squares on the other half sees that as noise. */
  @Test
  void nonNegativeLeastSquaresHasItsClosedForm() {
    assertThat(
            Settings.solve("squared non-negative-lasso gaussian linear:variance=0.1 gaussian", 2, 0)
                .get(Observable.MSE))
        .isCloseTo(0.5 + 0.5 * 0.6 / 1.5, within(1e-9));
  }

  @Test
  void dependentColumnsHaveNoUniqueUnpenalisedFit() {
    Setting base = Settings.of("squared none gaussian linear:variance=1 gaussian");
    Ensemble repeated =
        new EmpiricalEnsemble(
            DenseMatrix.wrapColumns(3, new double[] {1, 2, 3}, new double[] {0.1, 0.2, 0.3}),
            LinearAlgebra.portable());
    assertThat(
            new ReplicaEquations(
                    new Setting(
                        base.loss(), base.penalty(), repeated, base.teacher(), base.prior()))
                .solve(1.5, 0)
                .note())
        .contains("dependent");
  }

  @Test
  void labelsOutsideTheLossesDomainAreAUsageError() {
    assertThatThrownBy(() -> Settings.of("logistic ridge gaussian linear gaussian"))
        .isInstanceOf(InvalidInputException.class);
    assertThatThrownBy(() -> Settings.solve("poisson ridge squared-uniform poisson gaussian", 5, 1))
        .hasMessageContaining("at most 10");
  }

  @Test
  void aTubeThatHoldsEveryRowHasNoUniqueOptimum() {
    String setting = "epsilon-insensitive:epsilon=0.5 none gaussian linear:variance=0.2 gaussian";
    assertThat(Settings.solve(setting, 1.5, 0).note()).startsWith("No unique optimum: every row");
    assertThat(Settings.solve(setting, 8, 0).get(Observable.TRAIN_LOSS)).isPositive();
  }

  static Stream<Arguments> everyCombination() {
    SplittableRandom random = new SplittableRandom(1);
    List<String> ensembles =
        List.of("gaussian", "orthogonal", "squared-uniform", "geometric:condition=100");
    List<String> priors = List.of("gaussian", "gauss-bernoulli:density=0.2", "rademacher");
    List<Arguments> cases = new ArrayList<>();
    for (Provider<Loss> loss : Settings.CONTEXT.catalogue().providers(Loss.KIND)) {
      String spec = loss.examples(Settings.CONTEXT).get(0).toString();
      LabelDomain labels = Settings.CONTEXT.create(Loss.KIND, spec).labels();
      if (labels == LabelDomain.POSITIVE || labels == LabelDomain.PROPORTION) {
        // No built-in teacher draws these.
        continue;
      }
      List<String> teachers =
          switch (labels) {
            case BINARY -> List.of("sign", "sign:variance=0.2,flip=0.05", "logistic");
            case NON_NEGATIVE, POSITIVE, PROPORTION -> List.of();
            case REAL ->
                List.of(
                    "linear",
                    "linear:variance=0.1,outliers=0.1,outlier-variance=25",
                    "sign",
                    "logistic");
          };
      for (Provider<Regularizer> penalty :
          Settings.CONTEXT.catalogue().providers(Regularizer.KIND)) {
        if (Settings.CONTEXT.create(Regularizer.KIND, Spec.of(penalty.name()))
                instanceof BlockRegularizer blocks
            && !blocks.suitsSingleColumns()) {
          continue;
        }
        List<String> rest = new ArrayList<>();
        teachers.forEach(
            teacher -> ensembles.forEach(ensemble -> rest.add(ensemble + " " + teacher)));
        // Counts take a hundred times longer, so they get fewer draws.
        if (teachers.isEmpty() || (teachers.size() == 4 && penalty.name().equals("lasso"))) {
          rest.add("gaussian poisson");
        }
        for (String middle : rest) {
          cases.add(
              Arguments.of(
                  String.join(" ", spec, penalty.name(), middle, priors.get(random.nextInt(3))),
                  0.05 * Math.pow(1e3, random.nextDouble()),
                  1e-4 * Math.pow(1e6, random.nextDouble())));
        }
      }
    }
    return cases.stream();
  }

  @Tag("slow")
  @ParameterizedTest
  @MethodSource("everyCombination")
  void convergesOrSaysWhyNoOptimumExists(String setting, double alpha, double lambda) {
    Forecast forecast = Settings.solve(setting, alpha, lambda);
    if (setting.contains(" none ")
        && Settings.of(setting).loss().labels() == LabelDomain.REAL
        && !setting.startsWith("epsilon-insensitive")) {
      assertThat(forecast.converged()).as("unique if rows outnumber columns").isEqualTo(alpha > 1);
    }
    if (forecast.converged()) {
      double rho = forecast.get(Observable.RHO);
      double q = forecast.get(Observable.Q);
      assertThat(forecast.get(Observable.MSE))
          .isCloseTo(rho - 2 * forecast.get(Observable.M) + q, within(1e-9 * (rho + q)));
      assertThat(forecast.get(Observable.TEST_ERROR)).isFinite();
    } else {
      assertThat(setting).contains(" none ");
      assertThat(forecast.note()).matches("No (finite|unique) optimum.*");
    }
  }
}
