package org.onsager.app;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.onsager.core.linear.Vectors;
import org.onsager.core.plugin.Spec;

/** What a tuned fit must find. */
class TunedFitsTest extends TableFixture {
  @Test
  void constantTargetAndColumn() {
    assertThat(fit("x,y|1,5|2,5|3,5|4,5").run().model().intercept()).isCloseTo(5, CLOSE);
    FitResult constant = fit("x,c,y|-1,0.1,0|-1,0.1,2|1,0.1,4|1,0.1,6").run();
    assertThat(coefficient(constant, "c")).isZero();
    assertThat(constant.notices()).asString().contains("Constant columns");
    assertThat(coefficient(constant, "x")).isCloseTo(coefficient(fit(D).run(), "x"), CLOSE);
  }

  @Test
  void aCostThatDependsOnTheDifferenceOfTwoDatesIsFound() {
    SplittableRandom random = new SplittableRandom(2);
    IntFunction<String> stay =
        i -> {
          LocalDate admitted = LocalDate.of(2022, 1, 1).plusDays(random.nextInt(730));
          int days = random.nextInt(1, 15);
          int age = random.nextInt(18, 90);
          return admitted
              + ","
              + admitted.plusDays(days)
              + ","
              + age
              + ",w"
              + random.nextInt(40)
              + ","
              + (500 * days + 50 * age + 500 * random.nextGaussian());
        };
    String header = "admitted,discharged,age,ward,y";
    Path test = file("test.csv", rows(header, 2000, stay));
    String training = rows(header, 1000, stay);
    assertThat(
            List.of(
                fit(training).test(test).run(),
                fit(training).test(test).penalty(RIDGE).run(),
                fit(training).test(test).filter(Spec.of("nu")).run()))
        .allSatisfy(
            result ->
                assertThat(Math.sqrt(result.testError().orElseThrow().value()))
                    .isBetween(480.0, 530.0));
  }

  /** The risk rises for a long way before the difference of the two columns enters. */
  @ParameterizedTest
  @CsvSource({
    "0.03, squared, lasso, auto",
    "0.03, squared, lasso, cv",
    "0.03, squared, ridge, auto",
    "0.0003, squared, lasso, auto",
    "0.0003, squared, ridge, auto",
    "0.03, logistic, lasso, auto"
  })
  void aSignalInTheDifferenceOfCloseColumnsIsFound(
      double gap, String loss, String penalty, String tuner) {
    SplittableRandom random = new SplittableRandom(1);
    boolean classes = loss.equals("logistic");
    IntFunction<String> row =
        i -> {
          double[] x = Vectors.gaussian(40, random);
          double y = x[1] + x[2] + 0.3 * random.nextGaussian();
          x[1] = x[0] + gap * x[1];
          return (classes ? y > 0 ? 1 : 0 : y)
              + Arrays.stream(x).mapToObj(value -> "," + value).collect(Collectors.joining());
        };
    String header =
        "y" + IntStream.range(0, 40).mapToObj(j -> ",x" + j).collect(Collectors.joining());
    Path test = file("test.csv", rows(header, 1000, row));
    // Without the difference, the squared error is 1.09 and a quarter of the classes are wrong.
    Fitting fitting =
        fit(rows(header, 300, row))
            .loss(Spec.of(loss))
            .penalty(Spec.of(penalty))
            .tune(Spec.of(tuner));
    assertThat(fitting.test(test).run().testError().orElseThrow().value())
        .isLessThan(classes ? 0.17 : 0.12);
  }
}
