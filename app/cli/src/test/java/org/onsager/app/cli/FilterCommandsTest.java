package org.onsager.app.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.onsager.core.linear.Vectors;
import tools.jackson.databind.JsonNode;

class FilterCommandsTest extends CommandFixture {
  private static Run command(String line) {
    return run(line + " --format json");
  }

  @Test
  void reportsTikhonovsConstantsAndTimes() {
    JsonNode report = command("filter tikhonov --size 1000 --smoothness 2").json();
    assertThat(report.get("E").doubleValue()).isCloseTo(1, within(1e-3));
    assertThat(report.get("F").get("0.5").doubleValue()).isCloseTo(0.5, within(1e-3));
    assertThat(report.get("F").get("2").stringValue()).isEqualTo("Infinity");
    assertThat(report.get("qualification").doubleValue()).isCloseTo(1, within(0.01));
    assertThat(report.get("boundsHold").stringValue()).isEqualTo("up to constants");
    JsonNode easy = report.get("regimes").get(1);
    assertThat(easy.get("smoothness").doubleValue()).isEqualTo(0.5);
    assertThat(easy.get("lambda").doubleValue()).isCloseTo(0.1, CLOSE);
    assertThat(easy.get("rate").doubleValue()).isCloseTo(0.01, CLOSE);
    // Σ 10/(10 + j) over 10,000 terms, by the harmonic numbers.
    assertThat(easy.get("effectiveDimension").doubleValue()).isCloseTo(68.596, within(1e-3));
    assertThat(easy.get("iterations").isNull()).isTrue();
    assertThat(Run.of("filter", "tikhonov", "--format", "csv").succeeded().out()).hasLineCount(4);
  }

  @Test
  void accelerationStopsAtTheSquareRootAndIsPlotted() throws IOException {
    Path plot = folder.resolve("r.svg");
    String table = run("--iterations 2,7", "filter", "nu:nu=2", "--plot", plot).succeeded().out();
    assertThat(table)
        .contains("2 measured, 2 declared", "up to constants")
        .containsPattern("iterations +10 +4 +100\n");
    assertThat(Files.readString(plot)).contains("t = 2", "t = 7");
  }

  @Test
  void gradientDescentOnAnOrthogonalMatrixHasItsClosedForm() {
    Run run =
        command(
            "theory --filter gradient-descent --ensemble orthogonal --alpha 2 --teacher"
                + " linear:variance=1 --iterations 3 --trace");
    assertThat(column(run, "iteration")).containsExactly(1, 2, 3);
    assertThat(column(run, "mse"))
        .containsExactly(
            Vectors.of(3, k -> Math.pow(0.01, k + 1) + Math.pow(1 - Math.pow(0.1, k + 1), 2) / 2),
            CLOSE);
    assertThat(column(run, "effectiveDimension"))
        .containsExactly(Vectors.of(3, k -> 1 / (1 + 1 / (0.9 * (k + 1)))), CLOSE);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      value = {
        "gradient-descent --iterations 1,10,100 --teacher linear:variance=0.25; 120",
        "nu:nu=1 --iterations 1,4,15 --teacher sign; 120",
        "nesterov --iterations 2,20 --teacher linear:variance=0.25 --ensemble"
            + " geometric:condition=10; 100",
        "heavy-ball:momentum=0.5 --iterations 2,6 --teacher linear:variance=0.25; 3000",
        "truncated-svd --lambda 0.3,2 --teacher linear:variance=0.25; 120",
        "iterated-tikhonov:order=2 --lambda 0.3,2 --teacher linear:variance=0.25; 120",
      })
  void simulationAgreesWithTheory(String flags, int size) {
    Run theory = command("theory --alpha 0.5,2 --filter " + flags);
    Run measured =
        command("simulate --alpha 0.5,2 --trials 12 --size " + size + " --filter " + flags);
    for (String key : List.of("mse", "m", "q", "trainLoss", "testError")) {
      double[] expected = column(theory, key);
      double[] means = column(measured, key);
      double[] errors = column(measured, key + "Se");
      for (int k = 0; k < expected.length; k++) {
        assertThat(means[k])
            .as("%s, row %d", key, k)
            .isCloseTo(expected[k], within(4 * errors[k] + 0.02 * expected[k]));
      }
    }
  }

  @Test
  void tikhonovAndConjugateGradientsMeetTheSolversOnTheSameDraws() {
    String draws = "simulate --teacher linear:variance=0.3 --size 20 --trials 3 --seed 5 ";
    assertThat(column(command(draws + "--alpha 0.5,2 --lambda 0.4 --filter tikhonov"), "mse"))
        .containsExactly(
            column(command(draws + "--alpha 0.5,2 --lambda 0.4 --penalty ridge"), "mse"),
            within(1e-6));
    assertThat(
            column(command(draws + "--alpha 2 --iterations 40 --filter conjugate-gradient"), "mse"))
        .containsExactly(
            column(command(draws + "--alpha 2 --lambda 0 --penalty none"), "mse"), within(1e-6));
  }

  @Test
  void aDrawBeyondTheLimitingSpectrumIsReported() {
    Run run =
        command("simulate --filter nu:nu=1 --iterations 1,100 --alpha 1 --size 3 --trials 100");
    assertThat(run.code()).isEqualTo(3);
    assertThat(run.err()).contains("of 100 trials broke off", "larger size");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      quoteCharacter = '`',
      value = {
        "filter conjugate-gradient; no fixed filter",
        "filter nesterov --size 1; 'size'",
        "filter nesterov --iterations 3; Add 'plot'",
        "theory --alpha 2 --filter conjugate-gradient --iterations 3; can be simulated",
        "theory --alpha 2 --filter nesterov; Give it 'iterations'",
        "theory --alpha 2 --filter nesterov --iterations 2.5; whole",
        "theory --alpha 2 --filter nesterov --iterations 1e9; at most",
        "theory --alpha 2 --filter tikhonov --iterations 3; does not iterate",
        "theory --alpha 2 --filter tikhonov --lambda 0; above 0",
        "theory --alpha 2 --filter tikhonov --lambda best; give a grid",
        "theory --alpha 2 --filter tikhonov --lambda 1 --penalty lasso; Leave out",
        "simulate --alpha 2 --filter tikhonov --lambda 1 --size 1000000; Lower the size",
      })
  void refuses(String line, String words) {
    command(line).refused(words);
  }
}
