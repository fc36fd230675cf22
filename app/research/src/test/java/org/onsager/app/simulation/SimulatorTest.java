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
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.onsager.core.InvalidInputException;
import org.onsager.core.plugin.Context;
import org.onsager.core.plugin.Runner;
import org.onsager.core.teacher.Observable;

class SimulatorTest {
  private static final List<SimulationPoint> POINTS =
      List.of(
          point("logistic ridge squared-uniform sign gaussian", 2, 0.1, 300, 3),
          point(SPARSE, 0.5, 0.1, 20_000, 3),
          point(SPARSE, 0.5, 0.1, 100, 5));

  private static List<Map<String, Estimate>> estimates(
      Context context, List<SimulationPoint> points) {
    Simulator simulator = new Simulator(context);
    Map<Integer, Map<String, Estimate>> found = new TreeMap<>();
    simulator.run(
        points.stream().map(simulator::solving).toList(),
        (index, result) -> found.put(index, result.step(0).estimates()),
        share -> {});
    return List.copyOf(found.values());
  }

  @Test
  void theBitsDependOnNeitherThreadsNorOtherPoints() {
    List<Map<String, Estimate>> expected = estimates(Settings.context(1), POINTS);
    assertThat(estimates(Settings.CONTEXT, POINTS)).isEqualTo(expected);
    assertThat(Settings.simulate(POINTS.get(2)).step(0).estimates()).isEqualTo(expected.get(2));
    assertThat(
            Settings.simulate(SimulationPoint.of(Settings.of(SPARSE), 0.5, 0.1, 100, 5, 1))
                .step(0)
                .estimates())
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
    Simulator simulator = new Simulator(Settings.context(1));
    simulator.run(
        List.of(
            simulator.solving(point(SPARSE, 1, 0.1, 20, 2)),
            simulator.solving(point(SPARSE, 2, 0.1, 20, 1))),
        (index, result) -> heard.add("point " + index),
        share -> heard.add(3 * share + "/3"));
    assertThat(heard).containsExactly("1.0/3", "2.0/3", "point 0", "3.0/3", "point 1");
  }

  @Test
  void moreTrialsExtendTheSameSampleAndGiveAStandardError() {
    Estimate one = Settings.mean(Settings.simulate(point(SPARSE, 1, 0.1, 50, 1)), Observable.MSE);
    Estimate two = Settings.mean(Settings.simulate(point(SPARSE, 1, 0.1, 50, 2)), Observable.MSE);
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
    SimulationResult result = Settings.simulate(point(setting, alpha, lambda, 40, 3));
    assertThat(result.failures()).hasSize(3).allMatch(failure -> failure.reason().contains(reason));
    assertThat(result.step(0).estimates()).isEmpty();
  }

  @Test
  void failedTrialsAreCountedBesideTheMeansOfTheRest() {
    SimulationResult result =
        Settings.simulate(
            point("logistic none gaussian logistic gaussian:variance=5", 3.1, 0, 30, 20));
    assertThat(result.step(0).trials()).isBetween(1, 19);
    assertThat(result.step(0).find(Observable.MSE)).isPresent();
    assertThat(result.note()).contains(result.failures().size() + " of 20 trials", "separable");
  }

  @Test
  void aZeroEstimateHasNoAngle() {
    SimulationResult result = Settings.simulate(point(SPARSE, 1, 100, 10_000, 2));
    assertThat(Settings.mean(result, Observable.Q).mean()).isZero();
    assertThat(result.step(0).find(Observable.ANGLE)).isEmpty();
  }

  @Test
  void choosesStorageBySizeSolverAndConditioning() {
    assertThat(Settings.isExplicit(point(SPARSE, 1, 0.1, 500, 1))).isTrue();
    assertThat(Settings.isExplicit(point(SPARSE, 1, 0.1, 1500, 1))).isFalse();
    assertThat(Settings.isExplicit(point(SPARSE, 1, 1e-4, 1500, 1))).isTrue();
    assertThat(Settings.isExplicit(Settings.with(point(SPARSE, 1, 0.1, 1500, 1), "newton")))
        .isTrue();
  }

  @Test
  void refusesBeforeAnyTrial() {
    SimulationPoint huge = Settings.with(point(SPARSE, 1, 0.1, 1_000_000, 1), "newton");
    assertThatThrownBy(() -> SIMULATOR.solving(huge))
        .isInstanceOf(InvalidInputException.class)
        .hasMessageContainingAll("GB", "cannot work matrix-free");
    assertThatThrownBy(() -> SIMULATOR.solving(Settings.with(POINTS.get(0), "amp")))
        .hasMessageContaining("quadratic loss");
    assertThatThrownBy(
            () ->
                SIMULATOR.solving(
                    point("poisson ridge gaussian poisson gaussian:variance=100", 1, 1, 10, 1)))
        .isInstanceOf(InvalidInputException.class);
    assertThatThrownBy(() -> point(SPARSE, 0.01, 1, 10, 1)).hasMessageContaining("0 × 10");
  }

  @Test
  void aTraceRunsThePlainIterationAndOutlastsAnExactSolver() {
    SimulationPoint point = POINTS.get(2);
    assertThat(SIMULATOR.tracing(point, 5).plan().solver()).hasToString("gvamp:safeguard=false");
    assertThat(SIMULATOR.tracing(Settings.with(point, "vamp:safeguard=true"), 5).plan().solver())
        .hasToString("vamp:safeguard=true");
    SimulationResult trace = Settings.trace(Settings.with(point, "newton"), 30);
    assertThat(trace.failures()).isEmpty();
    assertThat(trace.steps().get(29).find(Observable.MSE).orElseThrow().mean())
        .isCloseTo(Settings.mean(Settings.simulate(point), Observable.MSE).mean(), within(1e-8));
  }
}
