package org.onsager.app.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Noiseless ridge on orthogonal columns shrinks by α/(α + λ), so its mse is (λ/(α + λ))². */
class SweepCommandsTest extends CommandFixture {
  private static Run theory(String flags) {
    return run(flags, "theory", "--format", "json");
  }

  private static Run simulate(String flags) {
    return run(flags, "simulate", "--format", "json");
  }

  private static JsonNode rowsWithoutAnswer(Run run) {
    assertThat(run.code()).as(run.err()).isEqualTo(3);
    assertThat(run.err()).hasLineCount(1).contains("not converged");
    return JsonMapper.shared().readTree(run.out());
  }

  @Test
  void theoryPrintsARowForEachPoint() {
    Run run = theory("--ensemble orthogonal --alpha 1,3 --lambda 1..2/2");
    assertThat(column(run, "mse"))
        .containsExactly(new double[] {0.25, 4 / 9.0, 0.0625, 0.16}, CLOSE);
    assertThat(String.join(" ", run.json().get(0).propertyNames()))
        .isEqualTo(
            "alpha lambda rho m q mse angle support trainLoss testError objective converged"
                + " certifiedRate rateBound rate note");
    assertThat(run.err()).isEmpty();
  }

  @Test
  void bestRidgeIsTheRatioOfNoiseToSignal() {
    assertThat(
            column(theory("--teacher linear:variance=0.3 --alpha 0.5,2 --lambda best"), "lambda"))
        .containsExactly(new double[] {0.3, 0.3}, within(1e-3));
  }

  @Test
  void solvesForAlphaOrSaysThatNoneWillDo() {
    assertThat(column(theory("--ensemble orthogonal --lambda 1,2 --solve-for mse=0.01"), "alpha"))
        .containsExactly(new double[] {9, 18}, within(1e-4));
    JsonNode row = rowsWithoutAnswer(theory("--lambda 1 --solve-for mse=1e-20")).get(0);
    assertThat(row.get("alpha").isNull()).isTrue();
  }

  @Test
  void traceEndsAtTheOptimum() {
    String flags = "--loss logistic --alpha 2 --lambda 1";
    double[] errors = column(theory(flags + " --trace --iterations 40"), "mse");
    assertThat(errors).hasSize(40);
    assertThat(errors[39]).isCloseTo(column(theory(flags), "mse")[0], CLOSE);
  }

  @Test
  void rowsWithoutAnAnswerArePrintedAndMarked() {
    String flags = "--penalty none --alpha 0.5,2 --teacher linear:variance=1";
    for (Run run : List.of(theory(flags), simulate(flags + " --lambda 0 --size 20 --trials 2"))) {
      JsonNode rows = rowsWithoutAnswer(run);
      assertThat(rows.findValuesAsString("converged")).containsExactly("false", "true");
      assertThat(rows.get(0).get("mse").isNull()).isTrue();
      assertThat(rows.get(0).get("note").stringValue()).contains("unique");
    }
  }

  @Test
  void aTraceChecksItsSolversParameters() {
    String flags = "--alpha 2 --lambda 1 --trace --iterations 2 --solver vamp:";
    Run run = theory(flags + "bogus=1");
    assertThat(run.err())
        .contains("Unknown parameter 'bogus'")
        .isEqualTo(simulate("--alpha 2 --lambda 1 --solver vamp:bogus=1").err());
    assertThat(run.out()).isEmpty();
    theory(flags + "safeguard=false").succeeded();
  }

  @Test
  void divergingTraceIsNotConverged() {
    String flags =
        "--penalty lasso --lambda 0.1 --alpha 0.6 --ensemble geometric:condition=10 --trials 1"
            + " --prior gauss-bernoulli:density=0.3 --trace --iterations 15 --solver ";
    assertThat(rowsWithoutAnswer(simulate(flags + "amp")).size()).isEqualTo(15);
    simulate(flags + "vamp").succeeded();
  }

  @Test
  void simulationDependsOnTheSeedAndNotOnThreads() {
    String flags = "--ensemble orthogonal --alpha 3 --lambda 1 --size 30 --trials 6";
    Run run = simulate(flags + " --threads 1");
    assertThat(column(run, "mse")[0]).isCloseTo(column(run, "rho")[0] / 16, within(1e-6));
    assertThat(column(run, "mseSe")[0]).isCloseTo(column(run, "rhoSe")[0] / 16, within(1e-6));
    assertThat(column(run, "convergedTrials")).containsExactly(6);
    assertThat(simulate(flags + " --threads 2").out()).isEqualTo(run.out());
    assertThat(simulate(flags + " --seed 1").succeeded().out()).isNotEqualTo(run.out());
  }

  @Test
  void plotsTheLongerGridAcross() {
    Path plot = folder.resolve("plot.svg");
    run("--alpha 1,2 --lambda 0.01..1/5log --y angle", "theory", "--plot", plot).succeeded();
    assertThat(plot)
        .content(StandardCharsets.UTF_8)
        .contains("α = 1", "α = 2", "penalty strength", "angle to the signal");
  }

  @Test
  void warnsOfWhatTheTheoryDoesNotCover() {
    assertThat(theory("--ensemble dct --alpha 1 --lambda 1").err()).contains("not rotationally");
    assertThat(theory("--ensemble dct --alpha 1 --lambda 1 --quiet").err()).isEmpty();
    assertThat(Run.of("simulate", "--help").out()).contains("not on the scale of 'onsager fit'");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "theory | the number of samples",
        "theory --alpha 0,1 | above 0",
        "theory --alpha 1 --lambda -1 | 0 or more",
        "theory --alpha 1..2/1000 --lambda 1..2/1000 | limit",
        "theory --alpha 1 --loss hinge --teacher linear | does not suit",
        "theory --alpha 1 --solve-for mse=0.1 | finds alpha",
        "theory --solve-for rho=1 | not an error",
        "theory --alpha 1 --solver amp | Add 'trace'",
        "theory --alpha 1 --plot a.gif | .svg, .pdf or .png",
        "theory --alpha 1 --plot a.svg --y angel | Did you mean 'angle'",
        "simulate --alpha 1 --trials 0 | trials",
        "simulate --alpha 1 --loss hinge --solver vamp | cannot take",
      })
  void refuses(String command, String words) {
    run(command).refused(words);
  }
}
