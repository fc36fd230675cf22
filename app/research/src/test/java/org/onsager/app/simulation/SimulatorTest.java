package org.onsager.app.simulation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.onsager.app.simulation.Settings.SIMULATOR;
import static org.onsager.app.simulation.Settings.SPARSE;
import static org.onsager.app.simulation.Settings.point;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.onsager.core.InvalidInputException;
import org.onsager.core.NoAnswerException;
import org.onsager.core.plugin.Context;
import org.onsager.core.plugin.Runner;
import org.onsager.core.plugin.Spec;
import org.onsager.core.teacher.Observable;

class SimulatorTest {
  private static final List<SimulationPoint> POINTS =
      List.of(
          point("logistic ridge squared-uniform sign gaussian", 2, 0.1, 300, 3),
          point(SPARSE, 0.5, 0.1, 20_000, 3),
          point(SPARSE, 0.5, 0.1, 100, 5));

  private static List<Map<String, Estimate>> estimates(
      Context context, List<SimulationPoint> points) {
    return new Simulator(context)
        .simulate(points, (index, result) -> {}).stream().map(SimulationResult::estimates).toList();
  }

  @Test
  void theBitsDependOnNeitherThreadsNorOtherPoints() {
    List<Map<String, Estimate>> expected = estimates(Settings.context(1), POINTS);
    assertThat(estimates(Settings.CONTEXT, POINTS)).isEqualTo(expected);
    assertThat(SIMULATOR.simulate(POINTS.get(2)).estimates()).isEqualTo(expected.get(2));
    assertThat(SIMULATOR.simulate(POINTS.get(2).withSeed(1)).estimates())
        .isNotEqualTo(expected.get(2));
  }

  @Test
  void norOnARunnerThatShipsTasksAndAnswersBackwards() {
    Runner shipping =
        new Runner() {
          @Override
          public <R extends Serializable> void run(
              List<? extends Task<R>> tasks, Context context, Receiver<R> receiver) {
            for (int index = tasks.size() - 1; index >= 0; index--) {
              Task<R> task = tasks.get(index);
              receiver.accept(index, shipped(shipped(task).run(Settings.CONTEXT)));
            }
          }
        };
    Context context =
        new Context(
            Settings.CONTEXT.catalogue(),
            Settings.CONTEXT.algebra(),
            shipping,
            Settings.CONTEXT::read);
    assertThat(estimates(context, POINTS)).isEqualTo(estimates(Settings.context(1), POINTS));
  }

  @SuppressWarnings("unchecked")
  private static <T extends Serializable> T shipped(T value) {
    try {
      ByteArrayOutputStream bytes = new ByteArrayOutputStream();
      try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
        out.writeObject(value);
      }
      return (T) new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject();
    } catch (IOException | ClassNotFoundException e) {
      throw new IllegalStateException(e);
    }
  }

  @Test
  void reportsEachTrialAndEachPointAsItFinishes() {
    List<String> heard = new ArrayList<>();
    new Simulator(Settings.context(1))
        .simulate(
            List.of(point(SPARSE, 1, 0.1, 20, 2), point(SPARSE, 2, 0.1, 20, 1)),
            new Simulator.Listener<>() {
              @Override
              public void pointFinished(int index, SimulationResult result) {
                heard.add("point " + index);
              }

              @Override
              public void trialFinished(int finished, int total) {
                heard.add(finished + "/" + total);
              }
            });
    assertThat(heard).containsExactly("1/3", "2/3", "point 0", "3/3", "point 1");
  }

  @Test
  void moreTrialsExtendTheSameSampleAndGiveAStandardError() {
    Estimate one = SIMULATOR.simulate(point(SPARSE, 1, 0.1, 50, 1)).get(Observable.MSE);
    Estimate two = SIMULATOR.simulate(point(SPARSE, 1, 0.1, 50, 2)).get(Observable.MSE);
    assertThat(one.standardError()).isEmpty();
    assertThat(two.standardError().orElseThrow())
        .isCloseTo(Math.abs(two.mean() - one.mean()), within(1e-15));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "squared none gaussian linear gaussian|0.5|1|no unique optimum",
        "squared lasso orthogonal linear gaussian|0.9|0|no unique optimum",
        "hinge none gaussian sign gaussian|3|0|no unique optimum",
        "logistic none gaussian sign gaussian|3|0|no finite optimum"
      })
  void aProblemWithoutOneOptimumHasNoAnswer(
      String setting, double alpha, double lambda, String reason) {
    SimulationResult result = SIMULATOR.simulate(point(setting, alpha, lambda, 40, 3));
    assertThat(result.failures()).hasSize(3).allMatch(failure -> failure.reason().contains(reason));
    assertThatThrownBy(() -> result.get(Observable.MSE)).isInstanceOf(NoAnswerException.class);
  }

  @Test
  void failedTrialsAreCountedBesideTheMeansOfTheRest() {
    SimulationResult result =
        SIMULATOR.simulate(
            point("logistic none gaussian logistic gaussian:variance=5", 3.1, 0, 30, 20));
    assertThat(result.convergedTrials()).isBetween(1, 19);
    assertThat(result.find(Observable.MSE)).isPresent();
    assertThat(result.note()).contains(result.failures().size() + " of 20 trials", "separable");
  }

  @Test
  void aZeroEstimateHasNoAngle() {
    SimulationResult result = SIMULATOR.simulate(point(SPARSE, 1, 100, 10_000, 2));
    assertThat(result.get(Observable.Q).mean()).isZero();
    assertThat(result.find(Observable.ANGLE)).isEmpty();
  }

  @Test
  void choosesStorageBySizeSolverAndConditioning() {
    assertThat(SIMULATOR.check(point(SPARSE, 1, 0.1, 500, 1))).isEqualTo(Storage.EXPLICIT);
    assertThat(SIMULATOR.check(point(SPARSE, 1, 0.1, 1500, 1))).isEqualTo(Storage.MATRIX_FREE);
    assertThat(SIMULATOR.check(point(SPARSE, 1, 1e-4, 1500, 1))).isEqualTo(Storage.EXPLICIT);
    assertThat(SIMULATOR.check(point(SPARSE, 1, 0.1, 1500, 1).withSolver(Spec.of("newton"))))
        .isEqualTo(Storage.EXPLICIT);
  }

  @Test
  void refusesBeforeAnyTrial() {
    SimulationPoint huge = point(SPARSE, 1, 0.1, 1_000_000, 1).withSolver(Spec.of("newton"));
    assertThatThrownBy(
            () ->
                SIMULATOR.simulate(
                    List.of(POINTS.get(2), huge),
                    (index, result) -> {
                      throw new AssertionError();
                    }))
        .isInstanceOf(InvalidInputException.class)
        .hasMessageContainingAll("GB", "cannot work matrix-free");
    assertThatThrownBy(() -> SIMULATOR.check(POINTS.get(0).withSolver(Spec.of("amp"))))
        .hasMessageContaining("quadratic loss");
    assertThatThrownBy(
            () ->
                SIMULATOR.check(
                    point("poisson ridge gaussian poisson gaussian:variance=100", 1, 1, 10, 1)))
        .isInstanceOf(InvalidInputException.class);
    assertThatThrownBy(() -> point(SPARSE, 0.01, 1, 10, 1)).hasMessageContaining("0 × 10");
  }

  @Test
  void aTraceRunsThePlainIterationAndOutlastsAnExactSolver() {
    SimulationPoint point = POINTS.get(2);
    assertThat(SIMULATOR.checkTrace(point, 5)).hasToString("gvamp:safeguard=false");
    assertThat(SIMULATOR.checkTrace(point.withSolver(Spec.parse("vamp:safeguard=true")), 5))
        .hasToString("vamp:safeguard=true");
    Trace trace = SIMULATOR.trace(point.withSolver(Spec.of("newton")), 30);
    assertThat(trace.failures()).isEmpty();
    assertThat(trace.steps().get(29).find(Observable.MSE).orElseThrow().mean())
        .isCloseTo(SIMULATOR.simulate(point).get(Observable.MSE).mean(), within(1e-8));
  }
}
