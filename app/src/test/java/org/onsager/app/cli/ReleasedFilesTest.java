package org.onsager.app.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.onsager.app.Onsager;
import org.onsager.core.Numbers;

/**
 * Files that release 0.1 wrote, kept as they are: models of a made-up table, what it predicted from
 * each for {@code rows.csv}, and its results of the sample experiment.
 */
class ReleasedFilesTest extends CommandFixture {
  private static final Path FILES =
      Path.of(System.getProperty("onsager.root"), "app/src/test/resources/release-0.1");

  @ParameterizedTest
  @ValueSource(strings = {"logistic", "multiclass", "poisson", "filter", "kernel"})
  void aModelPredictsWhatItDid(String name) throws IOException {
    List<String> expected = Files.readAllLines(FILES.resolve(name + ".csv"));
    Run run =
        run("--format csv", "predict", FILES.resolve(name + ".json"), FILES.resolve("rows.csv"));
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

  @Test
  void anExperimentResumesFromItsResults() throws IOException {
    // Points are reused only under the release that computed them.
    String results =
        Files.readString(FILES.resolve("results.jsonl"))
            .replace("0.1.0-SNAPSHOT", Onsager.version());
    Path saved = Files.writeString(folder.resolve("experiment-version-1.jsonl"), results);
    Run run =
        run(
            "--format json",
            "run",
            FILES.resolveSibling("experiment-version-1.toml"),
            "--out",
            folder);
    assertThat(run.err()).contains("Reused ");
    assertThat(saved).as("no point was computed again").hasContent(results);
    assertThat(column(run, "mse")).hasSize(16).contains(0.6250000000000009, 0.44412682486882044);
  }
}
