package org.onsager.theory;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.onsager.core.teacher.Observable;
import org.onsager.core.teacher.Setting;

class ReplicaPotentialTest {
  @ParameterizedTest
  @CsvSource({
    "logistic elastic-net squared-uniform sign:flip=0.1 gauss-bernoulli:density=0.3, 0.8, 0.2",
    "hinge lasso geometric:condition=10 logistic rademacher, 2, 0.1",
    "huber lasso gaussian linear:variance=0.5 gaussian, 1.5, 0.3"
  })
  void isStationaryAtTheFixedPointAndEqualsTheObjective(String text, double alpha, double lambda) {
    Setting setting = Settings.of(text);
    ReplicaEquations equations = new ReplicaEquations(setting);
    ReplicaPotential potential = new ReplicaPotential(setting, alpha, lambda);
    Fields fields = equations.fields(alpha, lambda);
    assertThat(potential.at(fields))
        .isCloseTo(equations.solve(alpha, lambda).get(Observable.OBJECTIVE), within(1e-9));
    for (int parameter = 0; parameter < 12; parameter++) {
      assertThat(slope(potential, fields, parameter))
          .as("parameter %d", parameter)
          .isCloseTo(0, within(1e-6));
    }
    assertThat(Math.abs(slope(potential, scaled(fields, 0, 1.3), 0))).isGreaterThan(1e-3);
  }

  private static double slope(ReplicaPotential potential, Fields fields, int parameter) {
    return (potential.at(scaled(fields, parameter, 1 + 1e-4))
            - potential.at(scaled(fields, parameter, 1 - 1e-4)))
        / 2e-4;
  }

  private static Fields scaled(Fields fields, int parameter, double factor) {
    Fields.Field[] all = {
      fields.toSignal(), fields.fromSignal(), fields.toOutput(), fields.fromOutput()
    };
    Fields.Field chosen = all[parameter / 3];
    double[] values = {chosen.precision(), chosen.overlap(), chosen.variance()};
    values[parameter % 3] *= factor;
    all[parameter / 3] = new Fields.Field(values[0], values[1], values[2]);
    return new Fields(all[0], all[1], all[2], all[3]);
  }

  @Test
  void trajectoriesEndAtTheFixedPoint() {
    for (String teacher : List.of("linear:variance=0.01", "sign")) {
      Setting setting =
          Settings.of("squared lasso gaussian " + teacher + " gauss-bernoulli:density=0.3");
      double mse = new ReplicaEquations(setting).solve(0.6, 0.1).get(Observable.MSE);
      for (StateEvolution evolution :
          List.of(new AmpEvolution(), new VampEvolution(), new GvampEvolution())) {
        assertThat(evolution.trajectory(setting, 0.6, 0.1, 300).get(299).overlaps().mse())
            .as(evolution.spec().name())
            .isCloseTo(mse, within(1e-9));
      }
    }
  }

  @Test
  void ampsEvolutionIsRefusedWhereItDoesNotHold() {
    assertThatThrownBy(
            () ->
                new AmpEvolution()
                    .trajectory(
                        Settings.of("squared lasso orthogonal linear gaussian"), 0.6, 0.1, 5))
        .hasMessageContaining("independent entries");
    assertThatThrownBy(
            () ->
                new AmpEvolution()
                    .trajectory(Settings.of("huber lasso gaussian linear gaussian"), 0.6, 0.1, 5))
        .hasMessageContaining("quadratic");
  }
}
