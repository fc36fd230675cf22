package org.onsager.app.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.onsager.core.Numbers;
import org.onsager.core.plugin.Spec;
import org.onsager.core.teacher.Ensemble;
import org.onsager.core.teacher.Observable;
import org.onsager.core.teacher.Observables;
import org.onsager.core.teacher.Setting;
import org.onsager.theory.Forecast;
import org.onsager.theory.ReplicaEquations;
import org.onsager.theory.StateEvolution;

/** The theory against trials. The first test's solvers have nothing in common with it. */
class TheoryAgreementTest {
  @Tag("slow")
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "squared lasso gaussian linear:variance=0.01"
            + " gauss-bernoulli:density=0.1|0.5|0.1|coordinate-descent",
        "squared lasso squared-uniform linear:variance=0.05"
            + " gauss-bernoulli:density=0.3|1|0.05|newton",
        "squared non-negative-lasso orthogonal linear:variance=0.1"
            + " gauss-bernoulli:density=0.3|0.7|0.1|coordinate-descent",
        "squared elastic-net rademacher sign rademacher|2|0.3|coordinate-descent",
        "squared lasso dct linear:variance=0.01 gauss-bernoulli:density=0.2|0.6|0.05|newton",
        "huber:delta=0.5 none gaussian linear:variance=0.1,outliers=0.1,outlier-variance=25"
            + " gaussian|5|0|newton",
        "logistic ridge geometric:condition=20 logistic gaussian:variance=4|3|0.2|newton",
        "logistic lasso squared-uniform sign:flip=0.05"
            + " gauss-bernoulli:density=0.3|1.5|0.5|coordinate-descent",
        "poisson ridge orthogonal poisson gaussian:variance=0.5|2|1|newton",
        "poisson elastic-net gaussian poisson gauss-bernoulli:density=0.3|3|0.5|coordinate-descent",
        "tweedie:power=1.3 ridge gaussian poisson gaussian:variance=0.5|2|1|newton",
        "negative-binomial:size=2 lasso gaussian poisson gauss-bernoulli:density=0.3|3|0.5|newton",
        "probit elastic-net gaussian sign:variance=1 gaussian|3|0.3|newton",
        "epsilon-insensitive:epsilon=0.4 ridge gaussian linear:variance=0.3"
            + " gaussian|2|0.5|augmented-lagrangian",
        "squared-hinge elastic-net dct sign:variance=0.1 rademacher|2|0.5|newton",
        "hinge ridge squared-uniform sign gaussian|1.5|0.001|augmented-lagrangian",
        "absolute ridge geometric:condition=5 linear:variance=0.2"
            + " rademacher|2|0.5|augmented-lagrangian",
        "quantile:level=0.7 lasso gaussian linear:variance=0.1"
            + " gauss-bernoulli:density=0.2|1.2|0.3|augmented-lagrangian"
      })
  void predictsOptimaOnExplicitMatrices(
      String setting, double alpha, double lambda, String solver) {
    assertPredicted(Settings.with(Settings.point(setting, alpha, lambda, 300, 16), solver, true));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "squared lasso gaussian linear:variance=0.01 gauss-bernoulli:density=0.1|0.5|0.1",
        "squared lasso dct linear:variance=0.1 gauss-bernoulli:density=0.2|1.5|0.3",
        "logistic elastic-net geometric:condition=10 logistic gaussian|2|0.2",
        "hinge ridge squared-uniform sign gaussian|0.8|1"
      })
  void predictsOptimaWithoutTheMatrix(String setting, double alpha, double lambda) {
    SimulationPoint point = Settings.point(setting, alpha, lambda, 8000, 8);
    assertThat(Settings.isExplicit(point)).isFalse();
    assertPredicted(point);
  }

  @Test
  void predictsForTheSpectrumOfAFile(@TempDir Path folder) throws IOException {
    SplittableRandom random = new SplittableRandom(1);
    Path file =
        Files.write(
            folder.resolve("matrix.csv"),
            Stream.generate(
                    () ->
                        IntStream.rangeClosed(1, 20)
                            .mapToObj(j -> Numbers.exact(random.nextGaussian() / j))
                            .collect(Collectors.joining(",")))
                .limit(30)
                .toList());
    Setting base = Settings.of(Settings.SPARSE);
    Ensemble ensemble =
        Settings.CONTEXT.create(Ensemble.KIND, Spec.of("empirical").with("file", file.toString()));
    // Trials carry the singular values, and never look for the file.
    Files.delete(file);
    assertPredicted(
        SimulationPoint.of(
            new Setting(base.loss(), base.penalty(), ensemble, base.teacher(), base.prior()),
            1.5,
            0.1,
            300,
            16,
            0));
  }

  private static void assertPredicted(SimulationPoint point) {
    Forecast forecast = new ReplicaEquations(point.setting()).solve(point.alpha(), point.lambda());
    SimulationResult result = Settings.simulate(point);
    for (Observable observable : Observable.values()) {
      Settings.assertAgrees(
          Settings.mean(result, observable), forecast.get(observable), observable.toString());
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "amp|squared lasso gaussian linear:variance=0.01 gauss-bernoulli:density=0.1|0.5|0.1|10000",
        "amp|squared elastic-net rademacher linear:variance=0.1"
            + " gauss-bernoulli:density=0.3|2|0.5|800",
        "vamp|squared lasso geometric:condition=10 linear:variance=0.01"
            + " gauss-bernoulli:density=0.3|0.6|0.1|10000",
        "gvamp|logistic elastic-net:l1-ratio=0.5 squared-uniform sign"
            + " gauss-bernoulli:density=0.3|0.8|0.3|10000",
        "gvamp|huber lasso gaussian linear:variance=0.5 gauss-bernoulli:density=0.3|2|0.5|400"
      })
  void stateEvolutionFollowsEachStep(
      String solver, String setting, double alpha, double lambda, int size) {
    SimulationPoint point = Settings.with(Settings.point(setting, alpha, lambda, size, 12), solver);
    List<Observables> predicted =
        Settings.CONTEXT
            .create(StateEvolution.KIND, solver)
            .trajectory(point.setting(), alpha, lambda, 10);
    SimulationResult trace = Settings.trace(point, 10);
    assertThat(trace.steps()).hasSize(10).allMatch(step -> step.trials() == 12);
    for (int k = 0; k < 10; k++) {
      for (Observable observable :
          List.of(
              Observable.M,
              Observable.Q,
              Observable.MSE,
              Observable.SUPPORT,
              Observable.TEST_ERROR)) {
        Settings.assertAgrees(
            trace.step(k).find(observable).orElseThrow(),
            observable.of(predicted.get(k)).orElseThrow(),
            observable + " at step " + (k + 1));
      }
    }
  }

  @Test
  void ampDivergesWhereVampConverges() {
    SimulationPoint point =
        Settings.point(
            "squared lasso geometric:condition=10 linear:variance=0.01 gauss-bernoulli:density=0.3",
            0.6,
            0.1,
            2000,
            4);
    assertPredicted(Settings.with(point, "vamp"));
    SimulationResult amp = Settings.simulate(Settings.with(point, "amp"));
    assertThat(amp.failures())
        .hasSize(4)
        .allMatch(failure -> failure.reason().contains("diverged"));
    assertThat(amp.step(0).estimates()).isEmpty();
    SimulationResult trace = Settings.trace(Settings.with(point, "amp"), 100);
    assertThat(trace.failures()).hasSize(4);
    assertThat(
            trace.steps().get(trace.steps().size() - 1).find(Observable.MSE).orElseThrow().mean())
        .isGreaterThan(1e6);
  }
}
