package org.onsager.app;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.onsager.app.sweep.Grid;
import org.onsager.app.sweep.Row;
import org.onsager.core.plugin.Spec;
import org.onsager.core.teacher.Observable;

/** Stochastic gradients, other losses and the best stop, in theory and in simulation. */
class StoppedSweepsTest {
  private static final Onsager ONSAGER = Onsager.create();

  private static <S extends Sweep<S>> S of(S sweep, String filter, String teacher) {
    return sweep.filter(Spec.parse(filter)).teacher(Spec.parse(teacher)).alpha(2);
  }

  private static Row first(Sweep<?> sweep) {
    return sweep.run().rows().get(0);
  }

  private static int iteration(Row row) {
    return (int) row.number("iteration").orElseThrow();
  }

  private static Simulation small(String filter, String teacher) {
    return of(ONSAGER.simulate().size(60).trials(4), filter, teacher);
  }

  @ParameterizedTest
  @CsvSource({
    "sgd, linear:variance=0.2",
    "'sgd:step=4,batch=4', linear:variance=0.2",
    "sgd:step=0.7, sign"
  })
  void simulatedSgdAgreesWithItsCurve(String filter, String teacher) {
    Row theory = first(of(ONSAGER.theory(), filter, teacher).iterations(3));
    Row measured =
        first(of(ONSAGER.simulate().size(200).trials(24), filter, teacher).iterations(3));
    for (Observable key :
        List.of(Observable.MSE, Observable.M, Observable.TRAIN_LOSS, Observable.TEST_ERROR)) {
      assertThat(measured.get(key))
          .as(key.toString())
          .isCloseTo(
              theory.get(key),
              within(4 * measured.standardError(key).orElseThrow() + 0.02 * theory.get(key)));
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"gradient-descent", "sgd:step=0.005"})
  void theBestStopIsTheLeastOfEveryIteration(String filter) {
    Row least =
        of(ONSAGER.theory(), filter, "linear:variance=0.5")
            .iterations(Grid.parse("1..600/600"))
            .run()
            .rows()
            .stream()
            .min(Comparator.comparingDouble(row -> row.get(Observable.TEST_ERROR)))
            .orElseThrow();
    Row best = first(of(ONSAGER.theory(), filter, "linear:variance=0.5").bestIterations());
    assertThat(iteration(best)).isEqualTo(iteration(least)).isBetween(2, 599);
    assertThat(best.note()).isEmpty();
  }

  @Test
  void withoutNoiseStoppingGainsNothing() {
    assertThat(first(of(ONSAGER.theory(), "sgd:step=1e-4", "linear").bestIterations()).note())
        .contains("gains nothing", "still falling");
  }

  /** At x = 0 the logistic gradient is −Aᵀy/2, and the step is four times that of least squares. */
  @Test
  void theFirstLogisticStepIsTwiceThatOfLeastSquares() {
    Row logistic = first(small("gradient-descent", "sign").loss(Spec.of("logistic")).iterations(1));
    assertThat(logistic.get(Observable.M))
        .isCloseTo(
            2 * first(small("gradient-descent", "sign").iterations(1)).get(Observable.M),
            within(1e-12));
    assertThat(logistic.number("mseTheory")).isEmpty();
  }

  @Test
  void trialsAreMeasuredAtAStopThatOthersChose() {
    Function<Integer, Simulation> seeded =
        seed -> small("nesterov", "sign:flip=0.15").loss(Spec.of("logistic")).seed(seed);
    Row best = first(seeded.apply(5).bestIterations());
    assertThat(best.cells()).isEqualTo(first(seeded.apply(5).iterations(iteration(best))).cells());
    Row pilot =
        seeded.apply(~5).iterations(Grid.parse("1..10/10")).run().rows().stream()
            .min(Comparator.comparingDouble(row -> row.get(Observable.TEST_ERROR)))
            .orElseThrow();
    assertThat(iteration(best)).isEqualTo(iteration(pilot));
    assertThat(best.get(Observable.TEST_ERROR))
        .isLessThan(first(seeded.apply(5).iterations(300)).get(Observable.TEST_ERROR));
  }

  @Test
  void divergenceIsARowThatSaysSo() {
    for (Sweep<?> sweep :
        List.of(
            of(ONSAGER.theory(), "sgd:step=2.5", "linear").bestIterations(),
            small("sgd:step=2.5", "linear").iterations(1))) {
      Row row = first(sweep);
      assertThat(row.converged()).isFalse();
      assertThat(row.note()).contains("diverges");
      assertThat(row.number("mse")).isEmpty();
    }
  }

  @Test
  void whatHasNoAnswerIsRefusedByName() {
    assertThatThrownBy(
            of(ONSAGER.theory(), "sgd", "sign").loss(Spec.of("logistic")).iterations(3)::run)
        .hasMessageContainingAll("'logistic'", "simulated");
    assertThatThrownBy(small("nu", "sign").loss(Spec.of("logistic")).iterations(3)::run)
        .hasMessageContaining("needs the squared loss");
    assertThatThrownBy(small("sgd", "sign").loss(Spec.of("hinge")).iterations(3)::run)
        .hasMessageContaining("differentiable");
    assertThatThrownBy(small("tikhonov", "sign").bestIterations()::run)
        .hasMessageContaining("does not iterate");
    assertThatThrownBy(ONSAGER.theory().alpha(2).bestIterations()::run)
        .hasMessageContaining("needs 'filter'");
  }
}
