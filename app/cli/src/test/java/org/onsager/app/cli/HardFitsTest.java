package org.onsager.app.cli;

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
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Data that trip up other tools. Every expected value is a closed form or certified by NIST. */
class HardFitsTest extends CommandFixture {
  @ParameterizedTest
  @CsvSource({
    "--lambda 0.5, 1.5",
    "--lambda 0, 2",
    "--penalty none, 2",
    "--penalty ridge --lambda 1, 1",
    "--lambda 9 --unpenalized X, 2"
  })
  void slopeOfD(String flags, double slope) {
    Run run = fit(D, flags);
    assertThat(run.coefficient("x")).isCloseTo(slope, CLOSE);
    assertThat(run.number("intercept")).isCloseTo(3, CLOSE);
  }

  @ParameterizedTest
  @ValueSource(doubles = {2, 2.5, 1e300})
  void slopeIsExactlyZeroFromLambdaMax(double lambda) {
    assertThat(fit(D, "--lambda " + lambda).coefficient("x")).isZero();
  }

  @ParameterizedTest
  @ValueSource(strings = {"7", "0.1", "0"})
  void constantColumnGetsZeroAndANotice(String value) {
    Run run =
        fit("c,x,y" + "|C,-1,0|C,-1,2|C,1,4|C,1,6".repeat(3).replace("C", value), "--lambda 0.5");
    assertThat(run.coefficient("c")).isZero();
    assertThat(run.coefficient("x")).isCloseTo(1.5, CLOSE);
    assertThat(run.err()).contains("Constant columns get the coefficient 0: c.");
  }

  @Test
  void tinyColumnIsNotConstant() {
    assertThat(fit("x,y|-1e-20,0|-1e-20,2|1e-20,4|1e-20,6", "--lambda 0.5").coefficient("x") / 1e20)
        .isCloseTo(1.5, CLOSE);
  }

  @Test
  void constantTargetIsTheIntercept() {
    Run run = fit("x,y|1,5|2,5|4,5", "--lambda 0.5");
    assertThat(run.number("intercept")).isCloseTo(5, CLOSE);
    assertThat(run.coefficient("x")).isZero();
  }

  @Test
  void weightsRepeatAndDeleteRows() {
    String weighted = "x,y,w|-1,0,2|-1,2,1|1,4,1|1,6,2|50,NA,0";
    Run repeated = fit(D + "|-1,0|1,6", "--lambda 0.5");
    Run run = fit(weighted, "--weights w --lambda 0.5");
    assertThat(run.coefficient("x")).isCloseTo(7.0 / 3 - 0.5, CLOSE);
    assertThat(run.number("objective")).isCloseTo(repeated.number("objective"), CLOSE);
    assertThat(fit(weighted, "--weights w --lambda 2.3334").coefficient("x")).isZero();
    fit("x,y,w|1,2,1|2,3,-1", "--weights w --lambda 1")
        .refused("row 2 (line 3)", "'w'", "zero or more");
  }

  @Test
  void duplicateColumnsShareTheSlope() {
    String twice = "a,b,y|-1,-1,0|-1,-1,2|1,1,4|1,1,6";
    Run lasso = fit(twice, "--lambda 0.5");
    assertThat(lasso.coefficient("a") + lasso.coefficient("b")).isCloseTo(1.5, CLOSE);
    Run net = fit(twice, "--penalty elastic-net:l1-ratio=0.5 --lambda 1");
    assertThat(new double[] {net.coefficient("a"), net.coefficient("b")})
        .containsExactly(new double[] {0.6, 0.6}, CLOSE);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "b,a,y|1.01,1,1|1.99,2,2|3.01,3,3|3.99,4,4",
        "a,b,y|1,1.01,1|2,1.99,2|3,3.01,3|4,3.99,4"
      })
  void nearlyEqualColumnsInEitherOrder(String data) {
    Run run = fit(data, "--lambda 0.01 --no-standardize");
    assertThat(run.coefficient("a")).isCloseTo(0.992, CLOSE);
    assertThat(run.coefficient("b")).isZero();
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "--no-standardize"})
  void logisticFarFromTheOrigin(String flags) {
    Run run = fit("x,y|1000,0|1000,0|1000,1|1001,0|1001,1|1001,1", "--penalty none " + flags);
    assertThat(run.coefficient("x")).isCloseTo(Math.log(4), CLOSE);
    assertThat(run.err()).contains("two values", "logistic");
  }

  @Test
  void interceptIsNotShrunk() {
    String data = "x,y|1,1|2,0|3,1|4,1";
    assertThat(fit(data, "--lambda 1e6").number("intercept")).isCloseTo(Math.log(3), CLOSE);
    assertThat(fit(data, "--loss hinge --lambda 1e6").number("intercept"))
        .isCloseTo(1, within(1e-6));
  }

  @Test
  void separableDataHaveNoAnswerAndLeaveNoModel() {
    fit("x,y|1,0|2,0|3,1|4,1", "--penalty none").failed(3, "no finite optimum", "penalty");
    assertThat(model()).doesNotExist();
  }

  @Test
  void poissonTakesZerosAndOffsetsButNoNegativeCount() {
    Run run = fit("x,o,y|0,1,0|0,1,2|1,1,0|1,1,6", "--loss poisson --penalty none --offset o");
    assertThat(run.coefficient("x")).isCloseTo(Math.log(3), CLOSE);
    assertThat(run.number("intercept")).isCloseTo(-1, CLOSE);
    assertThat(column(predict("x,o|1,2", ""), "prediction")[0]).isCloseTo(3 * Math.E, within(1e-6));
    predict("x|1", "").refused("'o'", "offset");
    fit("x,y|NA,1||2,0|3,-1", "--loss poisson --lambda 1 --missing drop")
        .refused("data.csv, row 3 (line 5)", "'y'", "-1");
  }

  @Test
  void positiveClassDoesNotDependOnRowOrder() {
    Run forward = fit("x,y|0,no|0,no|0,yes|1,no|1,yes|1,yes", "--penalty none");
    Run backward = fit("x,y|1,yes|1,yes|1,no|0,yes|0,no|0,no", "--penalty none");
    assertThat(forward.coefficient("x")).isCloseTo(Math.log(4), CLOSE);
    assertThat(backward.coefficient("x")).isCloseTo(Math.log(4), CLOSE);
    assertThat(model()).content().contains("\"positive\": \"yes\"");
    assertThat(fit("x,y|0,9|1,10|0,10|1,9", "--lambda 1").number("positiveClass")).isEqualTo(10);
  }

  @Test
  void binaryLossNeedsTwoClasses() {
    fit("x,y|1,a|2,b|3,c", "--loss logistic --lambda 1").refused("a, b, c", "--multiclass");
    fit("x,y|1,a|2,b|3,c", "--lambda 1").refused("a, b, c", "--multiclass");
    fit("x,y|1,1|2,1", "--loss hinge --lambda 1").refused("only one class");
    assertThat(fit("x,y" + "|1,1|2,2|3,3".repeat(3), "--lambda 1").succeeded().err())
        .contains("--multiclass");
  }

  @Test
  void withoutAnInterceptTheLinePassesThroughTheOrigin() {
    Run run = fit("x,y|1,3|2,4|3,5", "--penalty none --no-intercept");
    assertThat(run.coefficient("x")).isCloseTo(26.0 / 14, CLOSE);
    assertThat(run.number("intercept")).isZero();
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
    Run run = fit(data.toString(), "--loss absolute --penalty none");
    assertThat(run.coefficient("x")).isCloseTo(2, within(1e-6));
    assertThat(run.number("intercept")).isCloseTo(1, within(1e-5));
  }

  @ParameterizedTest
  @ValueSource(strings = {"longley", "norris"})
  void nistToNineDigits(String name) throws IOException {
    Run run = fit(nist(name), "--target y --penalty none");
    assertCertified(run, name, 1e-9);
    assertThat(run.err()).isEmpty();
  }

  @Test
  void largeCountsDoNotHideSmallOnes() {
    Run run = fit("x,y|0,1|0,3|1,1e9|1,3e9", "--loss poisson --penalty none");
    assertThat(run.number("intercept")).isCloseTo(Math.log(2), within(1e-9));
  }

  @Test
  void collinearColumnsGetAWarningUnlessPenalised() {
    String twice = "a,b,y|-1,-2,0|-1,-2,2|1,2,4|1,2,6";
    assertThat(fit(twice, "--penalty none").succeeded().err()).contains("ill-conditioned");
    assertThat(fit(twice, "--lambda 1 --unpenalized a,b").succeeded().err())
        .contains("ill-conditioned");
    assertThat(fit(twice, "--penalty ridge --lambda 1 --unpenalized a").succeeded().err())
        .isEmpty();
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
    Run run = fit(data.toString(), "--penalty none");
    assertCertified(run, "filip", 1e-6);
    assertThat(run.err()).isEmpty();
  }

  private static void assertCertified(Run run, String name, double tolerance) throws IOException {
    double[] found =
        DoubleStream.concat(
                DoubleStream.of(run.number("intercept")),
                run.json()
                    .get("coefficients")
                    .valueStream()
                    .mapToDouble(value -> value.doubleValue()))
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
