package org.onsager.app.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.onsager.app.chart.Figure;
import tools.jackson.databind.JsonNode;

/** The Bayes bound, clusters, limits, grids of parameters and rates, through the command line. */
class ResearchCommandsTest extends CommandFixture {
  private static final String SPARSE = " --prior gauss-bernoulli:density=0.2";

  private static Run theory(String flags) {
    return run(flags, "theory", "--format", "json");
  }

  private static Run simulate(String flags) {
    return run(flags, "simulate", "--format", "json");
  }

  private Run experiment(String text, String flags) {
    return run(
        flags, "run", file("trial.toml", text), "--out", folder.resolve("out"), "--format", "json");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      value = {
        "--estimator bayes --teacher sign:flip=0.05 --alpha 2; angle",
        "--estimator bayes --teacher linear:variance=0.01 --alpha 0.8 --ensemble"
            + " geometric:condition=3"
            + SPARSE
            + "; m",
        "--estimator bayes --teacher laplace --alpha 2 --ensemble correlated:variances=0,1,4,9; m",
        "--estimator bayes --teacher mixture:share=0.3 --alpha 2 --prior atoms:values=0,3; m",
        "--estimator bayes --teacher sign --alpha 2 --trace --iterations 2; angle",
        "--loss logistic --teacher mixture:share=0.2 --prior gaussian:variance=6 --alpha 2 --lambda"
            + " 0.1; intercept",
        "--loss hinge --teacher mixture:share=0.3 --ensemble orthogonal --prior gaussian:variance=6"
            + " --alpha 2 --lambda 0.3; falseNegativeRate",
        "--penalty lasso --teacher student:df=5 --ensemble correlated:condition=30 --alpha 2"
            + " --lambda 0.5; support",
        "--penalty lasso --alpha 0.25 --lambda 0+" + SPARSE + "; support",
        "--loss logistic --alpha 1 --lambda 0+; angle"
      })
  void simulationAgreesWithTheory(String flags, String key) {
    JsonNode predicted = theory(flags).json();
    JsonNode measured = simulate(flags + " --size 120 --trials 12").json();
    for (int k = 0; k < predicted.size(); k++) {
      for (String each : List.of("mse", "testError", key)) {
        double expected = predicted.get(k).get(each).doubleValue();
        assertThat(measured.get(k).get(each).doubleValue())
            .as(each)
            .isCloseTo(
                expected,
                within(
                    4 * measured.get(k).get(each + "Se").doubleValue()
                        + 0.02 * Math.abs(expected)));
      }
      double gap =
          measured.get(k).get("mse").doubleValue() - predicted.get(k).get("mse").doubleValue();
      assertThat(measured.get(k).get("zScore").doubleValue())
          .isCloseTo(gap / measured.get(k).get("mseSe").doubleValue(), CLOSE);
    }
  }

  @Tag("slow")
  @Test
  void aFiniteSizeEffectGetsANotice() {
    // Least squares on normal rows has the mse N/(M − N − 1), which at N = 3 is above the limit's.
    String flags =
        "--penalty none --lambda 0 --teacher linear:variance=1 --alpha 4 --trials 4000 --size 3";
    Run run = simulate(flags);
    assertThat(column(run, "mse")[0]).isCloseTo(3.0 / 8, within(0.03));
    assertThat(run.err()).contains("disagree", "0.3333");
  }

  @Test
  void roundingIsNoSupport() {
    Run run = simulate("--penalty none --lambda 0 --alpha 2 --size 50" + SPARSE);
    assertThat(column(run, "support")[0]).isCloseTo(0.2, within(0.07));
  }

  @Test
  void aTubeThatHoldsEveryRowIsNoAnswer() {
    Run run =
        simulate(
            "--loss epsilon-insensitive:epsilon=0.5 --penalty none --lambda 0 --alpha 2 --size 20"
                + " --trials 2");
    assertThat(run.code()).isEqualTo(3);
    assertThat(run.err()).contains("no unique optimum");
  }

  @Test
  void theMeasuredRateIsThePredictedOneAndBelowItsCertificate() {
    JsonNode row =
        simulate("--loss huber --teacher laplace --alpha 2 --lambda 1 --size 150 --trials 4 --rate")
            .json()
            .get(0);
    assertThat(row.get("rate").doubleValue())
        .isCloseTo(row.get("rateTheory").doubleValue(), withinPercentage(20))
        .isLessThan(row.get("certifiedRate").doubleValue());
  }

  /** At λ = 10⁶ the lasso's optimum is 0, so the distance to it is the iterate's length. */
  @Test
  void aTraceMeasuresTheDistanceToTheOptimumWhichFallsAtThePredictedRate() {
    String trace = " --alpha 0.8 --size 200 --trace --rate --iterations 8 --trials ";
    for (JsonNode row : simulate("--penalty lasso --lambda 1e6" + trace + 1).json()) {
      assertThat(row.get("distance").doubleValue())
          .isCloseTo(Math.sqrt(row.get("q").doubleValue()), withinPercentage(1e-10));
    }
    JsonNode rows =
        simulate(
                "--loss logistic --penalty elastic-net:l1-ratio=0.02 --ensemble squared-uniform"
                    + " --lambda 1"
                    + trace
                    + 4)
            .json();
    double fall =
        rows.get(7).get("distance").doubleValue() / rows.get(3).get("distance").doubleValue();
    assertThat(Math.pow(fall, 0.25))
        .isCloseTo(rows.get(0).get("rateTheory").doubleValue(), withinPercentage(20));
  }

  /** Bayati and Montanari's equations: τ² = (Δ + mse)/α, and λ = θ·(α − support). */
  @Test
  void fieldsAreTheLassosOwnVarianceAndThreshold() {
    Run run =
        theory(
            "--penalty lasso --teacher linear:variance=0.01 --alpha 0.6 --lambda 0.1 --fields"
                + SPARSE);
    assertThat(column(run, "signalVariance")[0])
        .isCloseTo((0.01 + column(run, "mse")[0]) / 0.6, CLOSE);
    assertThat(column(run, "threshold")[0])
        .isCloseTo(0.1 / (0.6 - column(run, "support")[0]), CLOSE);
  }

  @Test
  void parametersMayBeGrids() {
    Run run =
        theory(
            "--penalty none --lambda 0 --alpha 2,3 --teacher linear:variance=1..3/3 --prior"
                + " atoms:values=-1,2");
    assertThat(column(run, "teacher.variance")).containsExactly(1, 1, 2, 2, 3, 3);
    assertThat(column(run, "mse")).containsExactly(new double[] {1, 0.5, 2, 1, 3, 1.5}, CLOSE);
    Run file =
        experiment("penalty = 'none'|lambda = '0+'|alpha = 2|teacher = 'linear:variance=1,3'", "");
    assertThat(column(file, "teacher.variance")).containsExactly(1, 3);
    assertThat(column(file, "mse")).containsExactly(new double[] {1, 3}, CLOSE);
  }

  @Test
  void aFileGivesItsCentredCovariance() {
    Path rows = file("rows.csv", "a,b|11,5|9,5|10,8|10,2");
    String flags = "--teacher linear:variance=0.1 --alpha 1 --lambda 0.1 --ensemble ";
    assertThat(column(theory(flags + "correlated:file=" + rows), "testError"))
        .containsExactly(column(theory(flags + "correlated:variances=1,9"), "testError"), CLOSE);
    assertThat(column(theory(flags + "correlated:standardize=true,file=" + rows), "testError"))
        .containsExactly(column(theory(flags + "gaussian"), "testError"), CLOSE);
    assertThat(theory(flags + "correlated:file=" + rows).err()).isEmpty();
    assertThat(theory(flags + "correlated:file=" + rows + " --penalty lasso").err())
        .contains("as independent");
    assertThat(theory("--lambda 1 --ensemble empirical:file=" + rows).err())
        .contains("singular vectors", "correlated:file=");
  }

  @Test
  void aFigureUsesSymbolsWhileTheRowsKeepTheirNames() throws IOException {
    Run run = experiment("alpha = 2|iterations = '1..3/3'|[[series]]|filter = 'nu:nu=1'", "");
    assertThat(run.json().get(0).get("series").stringValue()).isEqualTo("nu:nu=1");
    assertThat(Files.readString(folder.resolve("out/trial.svg")))
        .contains("ν-method (ν = 1)")
        .doesNotContain("nu:");
  }

  @Test
  void aPdfIndexesItsObjects() throws IOException {
    assumeTrue(
        Figure.pngObstacle().isEmpty() || Boolean.getBoolean("onsager.fonts.required"), "no fonts");
    theory("--alpha 1,2 --lambda 1 --plot " + folder.resolve("a.pdf")).succeeded();
    String pdf = Files.readString(folder.resolve("a.pdf"), StandardCharsets.ISO_8859_1);
    List<String> tail = pdf.substring(pdf.lastIndexOf("\nxref\n") + 1).lines().toList();
    assertThat(pdf.substring(Integer.parseInt(tail.get(tail.size() - 2)))).startsWith("xref");
    for (int object = 1; object <= 4; object++) {
      assertThat(pdf.substring(Integer.parseInt(tail.get(2 + object).substring(0, 10))))
          .startsWith(object + " 0 obj");
    }
  }

  @Test
  void theFirstRowsTrainOnAFileThatTheRunNames() {
    String text = "kind = 'data'|target = 'y'|train-rows = 4|filter = 'tikhonov'|lambda = 1e-12";
    experiment(text, "").refused("--data");
    // The line through the first four rows is 3 + 2x, which misses the last by 2.
    Run run = experiment(text, "--data " + file("rows.csv", D + "|0,5"));
    assertThat(column(run, "testError")[0]).isCloseTo(4, CLOSE);
    experiment("alpha = 1", "--data " + folder.resolve("rows.csv"))
        .refused("no use for a data file");
  }

  @Test
  void anAPrioriStopIsAPointOfTheRiskCurve() {
    String text =
        "problem = 'hard'|size = 40|samples = 16|trials = 3|filter = 'nu'|iterations = 4|";
    Run stopped = experiment(text + "kind = 'a-priori-stop'", "");
    assertThat(column(stopped, "iteration")).containsExactly(4);
    assertThat(column(stopped, "risk"))
        .containsExactly(column(experiment(text + "kind = 'finite-space'", ""), "risk"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      value = {
        "--estimator bayes --loss hinge; Leave out 'loss'",
        "--estimator bays; Did you mean 'bayes'",
        "--lambda 0+ --trace; 0+ is a limit",
        "--teacher mixture --trace --lambda 1; the teacher 'mixture",
        "--ensemble correlated:condition=9 --filter truncated-svd --lambda 1; the ensemble"
            + " 'correlated",
        "--estimator bayes --teacher mixture --ensemble orthogonal; independent normal rows",
        "--ensemble correlated; Give one of",
        "--teacher student:df=1; 'df' must be",
        "--prior atoms:values=1,2,3,weights=1,1; 3 values and 2 weights",
        "--loss huber:delta=-1,1; 'delta' must be",
        "--loss huber:delta=1..2/100000; combinations"
      })
  void refusesByName(String flags, String words) {
    theory("--alpha 2 " + flags).refused(words);
  }
}
