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
import org.junit.jupiter.params.provider.ValueSource;
import org.onsager.app.Onsager;
import org.onsager.core.Numbers;

/**
 * Files that the releases wrote, kept as they are: models of a made-up table, what the release
 * predicted from each for {@code rows.csv}, and its results of the sample experiment.
 */
class ReleasedFilesTest extends CommandFixture {
  private static final Path FILES = Path.of(System.getProperty("onsager.root"), "reference/files");

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      value = {
        "0.1 # logistic # ''",
        "0.1 # multiclass # ''",
        "0.1 # poisson # ''",
        "0.1 # filter # ''",
        "0.1 # kernel # ''",
        "0.2 # expanded # --interval 0.8 --explain",
        "0.2 # counts # --interval 0.8",
        "0.2 # threshold # ''",
        "0.2 # multinomial # ''",
        "0.2 # targets # --interval 0.8",
        "0.2 # cox # --times 2,5",
        "0.2 # kernel # --interval 0.8"
      })
  void aModelPredictsWhatItDid(String release, String name, String flags) throws IOException {
    Path files = FILES.resolve("release-" + release);
    List<String> expected = Files.readAllLines(files.resolve(name + ".csv"));
    Run run =
        run(
            "--format csv " + flags,
            "predict",
            files.resolve(name + ".json"),
            files.resolve("rows.csv"));
    List<String> actual = run.succeeded().out().lines().toList();
    assertThat(actual).hasSize(7).hasSameSizeAs(expected);
    for (int i = 0; i < expected.size(); i++) {
      String[] then = expected.get(i).split(",", -1);
      String[] now = actual.get(i).split(",", -1);
      assertThat(now).hasSameSizeAs(then);
      for (int j = 0; j < then.length; j++) {
        if (Numbers.parse(then[j]).isPresent()) {
          assertThat(Double.valueOf(now[j])).isCloseTo(Double.valueOf(then[j]), within(1e-12));
        } else {
          assertThat(now[j]).isEqualTo(then[j]);
        }
      }
    }
  }

  private Run experiment() {
    return run("--format json", "run", FILES.resolve("experiment-version-1.toml"), "--out", folder);
  }

  /** Both releases called themselves 0.1.0-SNAPSHOT. */
  @Test
  void thePointsOfAnotherReleaseAreComputedAgain() throws IOException {
    Files.copy(
        FILES.resolve("release-0.2/results.jsonl"), folder.resolve("experiment-version-1.jsonl"));
    Run run = experiment();
    assertThat(run.err()).doesNotContain("Reused ");
    assertThat(column(run, "mse")).hasSize(16);
  }

  @ParameterizedTest
  @ValueSource(strings = {"0.1", "0.2"})
  void anExperimentResumesFromItsResults(String release) throws IOException {
    // Points are reused only under the release that computed them.
    String results =
        Files.readString(FILES.resolve("release-" + release + "/results.jsonl"))
            .replace("0.1.0-SNAPSHOT", Onsager.version());
    Path saved = Files.writeString(folder.resolve("experiment-version-1.jsonl"), results);
    Run run = experiment();
    assertThat(run.err()).contains("Reused ");
    assertThat(saved).as("no point was computed again").hasContent(results);
    assertThat(column(run, "mse")).hasSize(16);
    assertThat(column(run, "mse"))
        .contains(new double[] {0.625, 0.44412682486882044}, within(1e-9));
  }
}
