package org.onsager.ensembles.teacher;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.onsager.core.linear.Vectors;
import org.onsager.core.teacher.Teacher;

class TeachersTest {
  static Stream<Teacher> teachers() {
    return Stream.of(
        new LinearTeacher(0.2, 0.1, 9),
        new SignTeacher(0, 0),
        new SignTeacher(0.5, 0.1),
        new LogisticTeacher(),
        new PoissonTeacher());
  }

  /** The sum over outcomes of the probability, then of y, y·z₀ and y·z₀². */
  private static double[] integrate(Teacher teacher, double mean, double variance) {
    double[] sums = new double[4];
    for (Teacher.Outcome outcome : teacher.outcomes(2)) {
      Teacher.Evidence evidence = outcome.given(mean, variance);
      sums[0] += evidence.probability();
      sums[1] += evidence.probability() * outcome.label();
      sums[2] += evidence.probability() * outcome.label() * evidence.mean();
      sums[3] +=
          evidence.probability()
              * outcome.label()
              * (evidence.variance() + evidence.mean() * evidence.mean());
    }
    return sums;
  }

  @ParameterizedTest
  @MethodSource("teachers")
  void integralsAgreeWithDraws(Teacher teacher) {
    SplittableRandom random = new SplittableRandom(1);
    int count = 100_000;
    double[] truths = Vectors.of(count, i -> 0.4 + 0.8 * random.nextGaussian());
    double[] terms = Vectors.of(count, i -> teacher.draw(truths[i], random));
    assertThat(Arrays.stream(terms).allMatch(teacher.labels()::contains)).isTrue();
    double[] expected = integrate(teacher, 0.4, 0.64);
    assertThat(expected[0]).isCloseTo(1, within(1e-10));
    for (int power = 1; power <= 3; power++) {
      assertThat(Vectors.mean(terms))
          .isCloseTo(expected[power], within(4 * Vectors.norm(terms) / count));
      terms = Vectors.product(terms, truths);
    }
  }

  @ParameterizedTest
  @ValueSource(doubles = {-15, -2, 0.3, 6})
  void theNoiseMixtureIsLogistic(double truth) {
    assertThat(integrate(new LogisticTeacher(), truth, 1e-20)[1])
        .isCloseTo(Math.tanh(truth / 2), within(1e-11));
  }

  @Test
  void countsHaveLogNormalMoments() {
    double mean = Math.exp(1 + 1.5 / 2);
    assertThat(integrate(new PoissonTeacher(), 1, 1.5))
        .containsExactly(
            new double[] {1, mean, mean * 2.5, mean * (1.5 + 2.5 * 2.5)}, within(1e-7));
  }
}
