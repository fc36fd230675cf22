package org.onsager.app.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.onsager.core.linear.Vectors;

class FilterExperimentsTest extends CommandFixture {
  private static final String SPACE = "kind = 'finite-space'|size = 60|samples = 20|trials = 4|";
  private static final String DATA =
      "kind = 'data'|data = 'a.csv'|target = 'y'|filter = 'gradient-descent'|iterations = [1, 2]|";

  private Run experiment(String text, String flags) {
    return run(
        flags + " --format json", "run", file("trial.toml", text), "--out", folder.resolve("out"));
  }

  private Run experiment(String text) {
    return experiment(text, "");
  }

  @Test
  void dataAreReadAsByFit() {
    Path train = file("a.csv", "0,NA,stay|1,EU,churn|-9,NA,stay|2,EU,churn|3,NA,churn");
    Path test = file("b.csv", "1,AS,churn|-9,NA,stay");
    run(
            "--no-header --target 3 --na -9 --missing level --unseen mean --positive churn --filter"
                + " gradient-descent --iterations 2 --format json",
            "fit",
            train,
            "--model",
            model())
        .succeeded();
    double[] links = column(predict("1,AS|-9,NA", "--unseen mean"), "link");
    Run run =
        experiment(
            DATA.replace("'y'", "'3'")
                + "test = '"
                + test.getFileName()
                + "'|no-header = true|na = ['-9']|missing = 'level'|unseen = 'mean'|positive ="
                + " 'churn'|metric = 'mse'");

    assertThat(column(run, "testError")[1])
        .isCloseTo((Math.pow(links[0] - 1, 2) + Math.pow(links[1] + 1, 2)) / 2, CLOSE);
  }

  /** With far more rows than columns, the risk is the bias of 1/(1 + τω) at τ = √n. */
  @Test
  void aLearningCurveStopsAsTheBoundSays() {
    String curve =
        "kind = 'learning-curve'|size = 10|samples = [1e6, 1e8]|ensemble ="
            + " 'correlated:condition=1e12";
    Run run = experiment(curve + ",source=0'");
    double[] risks = column(run, "risk");
    double[] bounds = column(run, "riskBound");

    // E[ω/(1 + τω)²]/E[ω] is 1/(1 + τ) for a log-uniform ω up to 1.
    assertThat(risks[0] * 1001).isCloseTo(1, within(1e-2));
    assertThat(risks[1] * 10_001).isCloseTo(1, within(1e-2));
    assertThat(bounds[0] / bounds[1]).isCloseTo(10, CLOSE);
    assertThat(experiment(curve + ",source=-1'").err()).contains("'source' of at least 0");
  }

  @Test
  void filtersOfBothSortsInheritTheirOwnGrid() {
    Run run =
        experiment(
            "ensemble = 'orthogonal'|alpha = 1|iterations = 1|lambda = 1|[[series]]|filter ="
                + " 'tikhonov'|[[series]]|filter = 'gradient-descent'|size = 8|simulate-iterations"
                + " = 2");
    double[] errors = column(run, "mse");
    assertThat(Arrays.copyOf(errors, 2)).containsExactly(new double[] {0.25, 0.01}, CLOSE);
    assertThat(errors[2] / column(run, "rho")[2]).isCloseTo(1e-4, CLOSE);
  }

  @Test
  void everyFilterEndsAtTheSameFitOfAFiniteSpace() {
    double[] risks =
        column(
            experiment(
                SPACE
                    + "x = 'samples'|iterations = 3000|lambda = 1e-13|[[series]]|filter ="
                    + " 'gradient-descent'|[[series]]|filter = 'nu:nu=3'|[[series]]|filter ="
                    + " 'tikhonov'"),
            "risk");
    assertThat(risks).containsExactly(Vectors.filled(3, risks[0]), within(1e-5));
  }

  @Test
  void resumesAndIgnoresTheThreads() throws IOException {
    String text = SPACE + "filter = 'nesterov'|iterations = '1..30/8log'|";
    String rows = experiment(text, "--threads 1").succeeded().out();
    assertThat(experiment(text).err()).contains("Reused 1 ");
    for (String change :
        List.of(
            "noise = 1",
            "smoothness = 1",
            "decay = 2",
            "problem = 'hard'",
            "step = 'sup'",
            "seed = 1")) {
      Run changed = experiment(text + change);
      assertThat(changed.succeeded().err()).as(change).isEmpty();
    }
    Files.delete(folder.resolve("out/trial.jsonl"));
    assertThat(experiment(text).out()).isEqualTo(rows);
  }

  @Test
  void bestStopIsTheLeastOfTheCurveAndItsExponentJoinsTwoPoints() throws IOException {
    String text =
        "size = 100|samples = [10, 40]|decay = 2|smoothness = 3|filter = 'nu:nu=1'|iterations ="
            + " '1..40/40'|";
    double[] risks = column(experiment(text + "kind = 'finite-space'"), "risk");
    double first = Arrays.stream(risks, 0, 40).min().orElseThrow();
    double second = Arrays.stream(risks, 40, 80).min().orElseThrow();
    Run best = experiment(text + "kind = 'best-stop'");
    assertThat(column(best, "bestRisk")).containsExactly(first, second);
    assertThat(risks[(int) column(best, "bestIteration")[0] - 1]).isEqualTo(first);
    assertThat(column(best, "bestRiskExponent")[0])
        .isCloseTo(Math.log(second / first) / Math.log(4), CLOSE);
    assertThat(column(best, "bestRiskBoundExponent")[0]).isCloseTo(-2.0 / 3, CLOSE);
    assertThat(column(best, "bestIterationBoundExponent")[0]).isCloseTo(1.0 / 6, CLOSE);
    // The bias τ⁻² of a saturated filter meets the variance √τ/n at τ = t² = n^0.4.
    assertThat(column(best, "bestRiskTheoryExponent")[0]).isCloseTo(-0.8, within(1e-3));
    assertThat(column(best, "bestIterationTheoryExponent")[0]).isCloseTo(0.2, within(1e-3));
    assertThat(Files.readString(folder.resolve("out/trial.svg"))).contains("(−0.80)");
  }

  @Test
  void picturesLetterTheirPanelsUnlessThereIsOnlyOne() throws IOException {
    String text = "alpha = [1, 2]|filter = 'tikhonov'|lambda = 1|[[panel]]|title = 'First'";
    experiment(text).succeeded();
    assertThat(Files.readString(folder.resolve("out/trial.svg"))).contains(">First<");
    Run two = experiment(text + "|[[panel]]").succeeded();
    assertThat(Files.readString(folder.resolve("out/trial.svg"))).contains(">(a) First<", ">(b)<");
    assertThat(Files.readString(folder.resolve("out/trial.html")) + two.out())
        .contains("First")
        .doesNotContain("(a) First");
  }

  /**
   * The slope after t steps is 2(1 − 0.1ᵗ), and the best one for the test file is 1.9998 or 1.8.
   */
  @ParameterizedTest
  @CsvSource({"1.9998, false", "1.8, true"})
  void aLeastValueIsMarkedOnlyIfTheErrorRisesAgain(double slope, boolean marked)
      throws IOException {
    file("a.csv", D);
    file("b.csv", "y,x|" + (4 + 2 * slope) + ",2|" + (2 + 2 * slope) + ",2");
    Run run = experiment(DATA + "test = 'b.csv'|[[series]]|iterations = '1..10/10'");
    double[] errors = column(run, "testError");
    assertThat(errors[marked ? 0 : 3]).isLessThan(errors[9]);
    assertThat(Files.readString(folder.resolve("out/trial.svg")).contains("least value"))
        .isEqualTo(marked);
  }

  @Test
  void aBestStopAtTheEndOfTheGridIsNoAnswer() {
    Run run =
        experiment(
            "kind = 'best-stop'|size = 50|noise = 0|filter = 'gradient-descent'|iterations = [1, 2,"
                + " 3]");
    assertThat(run.code()).isEqualTo(3);
    assertThat(run.err()).contains("Widen the grid");
  }

  @Test
  void theCovarianceConcentratesAsTheRootOfTheSamples() {
    Run run =
        experiment("kind = 'concentration'|size = 10|samples = [20, 320]|trials = 20|lambda = 1");
    assertThat(column(run, "deviationExponent")[0]).isCloseTo(-0.5, within(0.1));
    assertThat(column(run, "ratio")[1]).isBetween(1.0, 1.1);
  }

  @Test
  void aDataFileIsJudgedOnItsTestFileAndFollowsItsChanges() {
    file("a.csv", D);
    file("b.csv", "y,x|7,2");
    // The slope after t steps is 2(1 − 0.1ᵗ).
    Run run = experiment(DATA + "test = 'b.csv'");
    assertThat(column(run, "testError")).containsExactly(new double[] {0.16, 0.0016}, CLOSE);
    assertThat(column(run, "trainError")).containsExactly(new double[] {1.04, 1.0004}, CLOSE);
    file("b.csv", "y,x|8,2");
    assertThat(column(experiment(DATA + "test = 'b.csv'"), "testError")[0]).isCloseTo(1.96, CLOSE);
  }

  @Test
  void heldOutRowsAreNotFitted() {
    // So narrow a kernel learns each training row by heart, and knows nothing of the others.
    file("a.csv", "x,y|1,1|2,-1|3,1|4,-1|5,1|6,-1");
    Run run = experiment(DATA + "kernel = 'gaussian:width=0.01'|holdout = 0.5|intercept = false");
    assertThat(column(run, "testError")).containsExactly(new double[] {1, 1}, CLOSE);
    assertThat(column(run, "trainError")).containsExactly(new double[] {1e-2, 1e-4}, within(1e-4));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      quoteCharacter = '`',
      value = {
        "kind = 'finite'; 'finite-space'",
        SPACE + "iterations = 3; 'filter' is missing",
        SPACE + "filter = 'nesterov'|iterations = 3|noise = -1; The noise",
        SPACE + "filter = 'nesterov'|iterations = 3|problem = 'hard'|smoothness = 1; no smoothness",
        "kind = 'concentration'|samples = 10000|size = 10000000; Lower 'samples'",
        "kind = 'concentration'|lambda = 0; 'lambda' must be",
        DATA + "seed = 1; a.csv",
        DATA + "test = 'b.csv'|holdout = 0.5; Give only one",
      })
  void refusesBeforeAnyWork(String text, String words) {
    experiment(text).refused("trial.toml", words);
    assertThat(folder.resolve("out")).doesNotExist();
  }
}
