package org.onsager.app.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What the command line prints and advises for the likelihoods. */
class LikelihoodsTest extends CommandFixture {

  private static double size(Run run) {
    return Double.parseDouble(
        run.json().required("loss").asString().replace("negative-binomial:size=", ""));
  }

  @ParameterizedTest
  @CsvSource({"gamma, t", "tweedie, t", "negative-binomial:size=2, z", "probit, z", "binomial, z"})
  void theStatisticIsTWhereTheDispersionIsEstimated(String loss, String statistic) {
    String data = "x,y|0,L|0,1|0,L|1,1|1,L|1,1".replace("L", statistic.equals("t") ? "3" : "0");
    assertThat(
            fit(data, "--penalty none --errors classical --loss " + loss)
                .json()
                .requiredAt("/standardErrors/statistic")
                .asString())
        .isEqualTo(statistic);
  }

  @Test
  void theSizeOnQuineIsRsAndPoissonPointsToIt() {
    Path quine = ReferenceRow.dataSet("quine.csv");
    Run run = fit(quine, "--target Days --loss negative-binomial --penalty none");
    assertThat(size(run)).isCloseTo(1.274893, within(5e-7));
    assertThat(run.err()).doesNotContain("dispers");
    assertThat(fit(quine, "--target Days --loss poisson --penalty none").err())
        .contains("--errors sandwich", "--loss negative-binomial");
  }

  @ParameterizedTest
  @ValueSource(strings = {"--penalty none", "--penalty ridge"})
  void countsThatAreNotOverdispersedEndInPoissonsFit(String flags) {
    String data = rows("x,y", 40, i -> i % 4 + "," + (3 + 2 * (i % 4) + i % 3));
    double slope = fit(data, flags + " --loss poisson").coefficient("x");
    Run run = fit(data, flags + " --loss negative-binomial");
    assertThat(run.coefficient("x")).isEqualTo(slope);
    assertThat(run.json().required("loss").asString()).isEqualTo("poisson");
    assertThat(run.err()).hasLineCount(1).contains("not overdispersed", "'poisson'");
  }

  @ParameterizedTest
  @ValueSource(strings = {"gamma", "binomial", "negative-binomial"})
  void theTheoryRefusesByNameWhatItCannotTake(String loss) {
    for (String command : List.of("theory", "simulate")) {
      run("--alpha 2 --lambda 1 --loss " + loss, command).refused("loss '" + loss);
    }
  }
}
