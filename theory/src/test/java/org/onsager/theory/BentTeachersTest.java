package org.onsager.theory;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.List;
import java.util.random.RandomGenerator;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.onsager.core.function.LabelDomain;
import org.onsager.core.plugin.Spec;
import org.onsager.core.teacher.Observable;
import org.onsager.core.teacher.Setting;
import org.onsager.core.teacher.Teacher;

class BentTeachersTest {
  /** Least squares sees only the part of a label that is linear in z₀, and the rest as noise. */
  @ParameterizedTest
  @CsvSource({
    "modulus, 0, 1",
    "modulus:variance=0.2, 0, 1.2",
    "relu, 0.5, 0.25",
    "relu:variance=1e-6, 0.5, 0.250001"
  })
  void leastSquaresHasItsClosedForm(String teacher, double slope, double rest) {
    Forecast forecast = Settings.solve("squared none gaussian " + teacher + " gaussian", 3, 0);
    assertThat(forecast.get(Observable.M)).isCloseTo(slope, within(1e-7));
    assertThat(forecast.get(Observable.Q)).isCloseTo(slope * slope + rest / 2, within(1e-7));
    assertThat(forecast.get(Observable.TEST_ERROR)).isCloseTo(1.5 * rest, within(1e-6));
  }

  /** The sum over labels is the slow twin of the integral over each piece's residuals. */
  @Tag("slow")
  @ParameterizedTest
  @ValueSource(strings = {"modulus:variance=0.1", "relu", "relu:variance=0.01"})
  void thePiecesAgreeWithTheSumOverLabels(String name) {
    Setting setting = Settings.of("huber:delta=0.5 lasso gaussian " + name + " atoms:values=1");
    Teacher teacher = setting.teacher();
    Teacher summed =
        new Teacher() {
          @Override
          public LabelDomain labels() {
            return teacher.labels();
          }

          @Override
          public double draw(double truth, RandomGenerator random) {
            return teacher.draw(truth, random);
          }

          @Override
          public List<Outcome> outcomes(double variance) {
            return teacher.outcomes(variance);
          }

          @Override
          public Spec spec() {
            return teacher.spec();
          }
        };
    Forecast slow =
        new ReplicaEquations(
                new Setting(
                    setting.loss(), setting.penalty(), setting.ensemble(), summed, setting.prior()))
            .solve(2, 0.1);
    Forecast fast = new ReplicaEquations(setting).solve(2, 0.1);
    for (Observable key : List.of(Observable.MSE, Observable.Q, Observable.TRAIN_LOSS)) {
      assertThat(fast.get(key)).isCloseTo(slow.get(key), withinPercentage(1e-3));
    }
  }
}
