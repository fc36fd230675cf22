package org.onsager.app;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.onsager.core.plugin.Spec;

/** Data that trip up other tools. Every expected value is a closed form or certified by NIST. */
class HardFitsTest extends TableFixture {
  @ParameterizedTest
  @ValueSource(doubles = {2, 2.5, 1e300})
  void slopeIsExactlyZeroFromLambdaMax(double lambda) {
    assertThat(coefficient(fit(D).lambda(lambda).run(), "x")).isZero();
  }

  @ParameterizedTest
  @ValueSource(strings = {"7", "0.1", "0"})
  void constantColumnGetsZeroAndANotice(String value) {
    FitResult run =
        fit("c,x,y" + "|C,-1,0|C,-1,2|C,1,4|C,1,6".repeat(3).replace("C", value)).lambda(0.5).run();
    assertThat(coefficient(run, "c")).isZero();
    assertThat(coefficient(run, "x")).isCloseTo(1.5, CLOSE);
    assertThat(run.notices()).asString().contains("Constant columns get the coefficient 0: c.");
  }

  @Test
  void tinyColumnIsNotConstant() {
    assertThat(
            coefficient(fit("x,y|-1e-20,0|-1e-20,2|1e-20,4|1e-20,6").lambda(0.5).run(), "x") / 1e20)
        .isCloseTo(1.5, CLOSE);
  }

  @Test
  void constantTargetIsTheIntercept() {
    FitResult run = fit("x,y|1,5|2,5|4,5").lambda(0.5).run();
    assertThat(run.model().intercept()).isCloseTo(5, CLOSE);
    assertThat(coefficient(run, "x")).isZero();
  }

  @Test
  void weightsRepeatAndDeleteRows() {
    String weighted = "x,y,w|-1,0,2|-1,2,1|1,4,1|1,6,2|50,NA,0";
    FitResult repeated = fit(D + "|-1,0|1,6").lambda(0.5).run();
    FitResult run = fit(weighted).weights("w").lambda(0.5).run();
    assertThat(coefficient(run, "x")).isCloseTo(7.0 / 3 - 0.5, CLOSE);
    assertThat(run.objective()).isCloseTo(repeated.objective(), CLOSE);
    assertThat(coefficient(fit(weighted).weights("w").lambda(2.3334).run(), "x")).isZero();
    assertRefused(
        fit("x,y,w|1,2,1|2,3,-1").weights("w").lambda(1)::run,
        "row 2 (line 3)",
        "'w'",
        "zero or more");
  }

  @Test
  void duplicateColumnsShareTheSlope() {
    String twice = "a,b,y|-1,-1,0|-1,-1,2|1,1,4|1,1,6";
    FitResult lasso = fit(twice).lambda(0.5).run();
    assertThat(coefficient(lasso, "a") + coefficient(lasso, "b")).isCloseTo(1.5, CLOSE);
    FitResult net = fit(twice).penalty(Spec.parse("elastic-net:l1-ratio=0.5")).lambda(1).run();
    assertThat(new double[] {coefficient(net, "a"), coefficient(net, "b")})
        .containsExactly(new double[] {0.6, 0.6}, CLOSE);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "b,a,y|1.01,1,1|1.99,2,2|3.01,3,3|3.99,4,4",
        "a,b,y|1,1.01,1|2,1.99,2|3,3.01,3|4,3.99,4"
      })
  void nearlyEqualColumnsInEitherOrder(String data) {
    FitResult run = fit(data).lambda(0.01).standardize(false).run();
    assertThat(coefficient(run, "a")).isCloseTo(0.992, CLOSE);
    assertThat(coefficient(run, "b")).isZero();
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void logisticFarFromTheOrigin(boolean standardize) {
    FitResult run =
        fit("x,y|1000,0|1000,0|1000,1|1001,0|1001,1|1001,1")
            .penalty(NONE)
            .standardize(standardize)
            .run();
    assertThat(coefficient(run, "x")).isCloseTo(Math.log(4), CLOSE);
    assertThat(run.model().lossSpec().name()).isEqualTo("logistic");
  }

  @Test
  void interceptIsNotShrunk() {
    String data = "x,y|1,1|2,0|3,1|4,1";
    assertThat(fit(data).lambda(1e6).run().model().intercept()).isCloseTo(Math.log(3), CLOSE);
    assertThat(fit(data).loss(Spec.parse("hinge")).lambda(1e6).run().model().intercept())
        .isCloseTo(1, within(1e-6));
  }

  @Test
  void withoutAnInterceptTheLinePassesThroughTheOrigin() {
    FitResult run = fit("x,y|1,3|2,4|3,5").penalty(NONE).intercept(false).run();
    assertThat(coefficient(run, "x")).isCloseTo(26.0 / 14, CLOSE);
    assertThat(run.model().intercept()).isZero();
  }

  @Test
  void medianRegressionOnManyRows() {
    StringBuilder data = new StringBuilder("x,y");
    for (int i = 0; i < 200_000; i++) {
      // Each x has the residuals −1, 0, 0, 0 and 50, whose median is 0.
      int x = i / 5 % 100;
      data.append('|')
          .append(x)
          .append(',')
          .append(1 + 2 * x + (i % 5 == 0 ? -1 : i % 5 == 1 ? 50 : 0));
    }
    FitResult run = fit(data.toString()).loss(Spec.parse("absolute")).penalty(NONE).run();
    assertThat(coefficient(run, "x")).isCloseTo(2, within(1e-6));
    assertThat(run.model().intercept()).isCloseTo(1, within(1e-5));
  }

  @ParameterizedTest
  @ValueSource(strings = {"longley", "norris"})
  void nistToNineDigits(String name) throws IOException {
    FitResult run = ONSAGER.fit(nist(name)).target("y").penalty(NONE).run();
    assertCertified(run, name, 1e-9);
    assertThat(run.notices()).isEmpty();
  }

  @Test
  void largeCountsDoNotHideSmallOnes() {
    FitResult run = fit("x,y|0,1|0,3|1,1e9|1,3e9").loss(POISSON).penalty(NONE).run();
    assertThat(run.model().intercept()).isCloseTo(Math.log(2), within(1e-9));
  }

  @Test
  void collinearColumnsGetAWarningUnlessPenalised() {
    String twice = "a,b,y|-1,-2,0|-1,-2,2|1,2,4|1,2,6";
    assertThat(fit(twice).penalty(NONE).run().notices()).asString().contains("ill-conditioned");
    assertThat(fit(twice).lambda(1).unpenalized("a", "b").run().notices())
        .asString()
        .contains("ill-conditioned");
    assertThat(fit(twice).penalty(RIDGE).lambda(1).unpenalized("a").run().notices()).isEmpty();
  }

  @Test
  void filipToSixDigits() throws IOException {
    StringBuilder data = new StringBuilder("y,x1,x2,x3,x4,x5,x6,x7,x8,x9,x10");
    for (String line : Files.readAllLines(nist("filip")).stream().skip(1).toList()) {
      String[] cells = line.split(",", -1);
      data.append('|').append(cells[1]);
      IntStream.rangeClosed(1, 10)
          .forEach(power -> data.append(',').append(Math.pow(Double.parseDouble(cells[0]), power)));
    }
    FitResult run = fit(data.toString()).penalty(NONE).run();
    assertCertified(run, "filip", 1e-6);
    assertThat(run.notices()).isEmpty();
  }

  private static void assertCertified(FitResult run, String name, double tolerance)
      throws IOException {
    double[] found =
        DoubleStream.concat(
                DoubleStream.of(run.model().intercept()),
                run.model().coefficients().values().stream().mapToDouble(value -> value))
            .toArray();
    double[] certified =
        Files.readAllLines(nist(name + "_certified")).stream()
            .skip(1)
            .mapToDouble(line -> Double.parseDouble(line.split(",", -1)[1]))
            .toArray();
    assertThat(found).hasSameSizeAs(certified);
    for (int j = 0; j < found.length; j++) {
      assertThat(found[j] / certified[j]).as("B%d", j).isCloseTo(1, within(tolerance));
    }
  }

  private static Path nist(String name) {
    Path file = Path.of(System.getProperty("onsager.data"), "nist", name + ".csv");
    assumeTrue(
        Files.exists(file) || Boolean.getBoolean("onsager.data.required"), file + " is absent");
    return file;
  }
}
